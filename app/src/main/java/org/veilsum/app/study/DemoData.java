package org.veilsum.app.study;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.veilsum.study.HoldOut;
import org.veilsum.study.SiteData;
import org.veilsum.study.file.Rows;
import org.veilsum.study.file.Study;
import org.veilsum.study.file.StudyFile;

/**
 * The bundled data set, cut into four uneven runs of rows.
 *
 * @param pooled the same training and test rows, all in one place
 */
record DemoData(Map<String, SiteData> sites, SiteData pooled) {
    static final String CREDIT = "Data: Breast Cancer Wisconsin (Diagnostic), 569 rows, by Wolberg, Street and"
            + " Mangasarian (UCI, DOI 10.24432/C5DW2B, CC BY 4.0).";
    static final String SPLIT =
            "The rows come from one hospital; their split into four sites is artificial. Every model is scored on the"
                    + " same test rows.";

    /** Where each site's rows end, in hundredths of the file. */
    private static final int[] CUTS = {0, 50, 80, 94, 100};

    static Study study(List<String> settings) throws IOException {
        return StudyFile.parse(
                new String(resource("breast_cancer.yaml"), StandardCharsets.UTF_8), "the demo's study", settings);
    }

    static DemoData load(Study study) throws IOException {
        Rows all = rows(study);
        Map<String, SiteData> sites = new LinkedHashMap<>();
        IntStream.Builder train = IntStream.builder();
        IntStream.Builder test = IntStream.builder();
        for (int site = 1; site < CUTS.length; site++) {
            int start = all.count() * CUTS[site - 1] / 100;
            Rows rows = all.select(
                    IntStream.range(start, all.count() * CUTS[site] / 100).toArray());
            HoldOut split = HoldOut.of(study, rows);
            sites.put("site-" + site, new SiteData(rows.select(split.train()), rows.select(split.test()), 0));
            IntStream.of(split.train()).forEach(row -> train.add(start + row));
            IntStream.of(split.test()).forEach(row -> test.add(start + row));
        }
        return new DemoData(
                sites,
                new SiteData(
                        all.select(train.build().toArray()),
                        all.select(test.build().toArray()),
                        0));
    }

    /** The same sites' rows, each as the text of a file. */
    static Map<String, String> files() throws IOException {
        List<String> lines = new String(resource("breast_cancer.csv"), StandardCharsets.UTF_8)
                .lines()
                .toList();
        int rows = lines.size() - 1;
        Map<String, String> files = new LinkedHashMap<>();
        for (int site = 1; site < CUTS.length; site++) {
            List<String> own = lines.subList(1 + rows * CUTS[site - 1] / 100, 1 + rows * CUTS[site] / 100);
            files.put("site-" + site, lines.getFirst() + "\n" + String.join("\n", own) + "\n");
        }
        return files;
    }

    private static Rows rows(Study study) throws IOException {
        Path file = Files.createTempFile("breast_cancer", ".csv");
        try {
            return Rows.load(study, Files.write(file, resource("breast_cancer.csv")));
        } finally {
            Files.delete(file);
        }
    }

    private static byte[] resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(DemoData.class.getResourceAsStream(name), name)) {
            return in.readAllBytes();
        }
    }
}
