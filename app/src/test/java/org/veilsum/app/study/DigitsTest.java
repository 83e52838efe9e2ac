package org.veilsum.app.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.veilsum.app.study.Workbench.every;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DigitsTest {
    private static final int PUBLIC_ROWS = 100;

    private Workbench bench;
    private String header;
    private List<String> rows;

    @BeforeEach
    void draft(@TempDir Path folder) throws IOException {
        try (InputStream in = getClass().getResourceAsStream("digits.csv")) {
            List<String> lines = new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .toList();
            header = lines.getFirst();
            rows = lines.subList(1, lines.size());
        }
        bench = new Workbench(folder);
        bench.study(Workbench.run("init", "--label", "digit", bench.write("all.csv", header, rows))
                .succeeded()
                .out());
    }

    private void deal(int sites) {
        for (int site = 0; site < sites; site++) {
            bench.site("s" + site, bench.write(site + ".csv", header, every(sites, site, rows)));
        }
    }

    @Test
    void anMlpAcrossFiveSitesReachesNinetySixPerCent() throws IOException {
        deal(5);
        assertThat(bench.accuracy("model.type=mlp")).isGreaterThanOrEqualTo(0.96);
    }

    @Test
    void aCnnReadsImagesFromATable() throws IOException {
        deal(3);
        assertThat(bench.accuracy("model.type=cnn", "image={width: 8, height: 8}", "training.rounds=10"))
                .isGreaterThan(0.9);
    }

    @Test
    void sharingHalfOfTheParametersCostsUnderTwoPoints() throws IOException {
        deal(10);
        double full = bench.accuracy("training.algorithm=fedavg", "training.local_epochs=5");
        assertThat(full).isGreaterThan(0.94);
        for (String selection : List.of("random", "largest")) {
            assertThat(bench.accuracy(
                            "training.local_epochs=5",
                            "training.share=0.5",
                            "training.min_contributors=5",
                            "training.selection=" + selection))
                    .isCloseTo(full, within(0.02));
        }
    }

    @Test
    void accuracyWeightsBeatRowWeightsWhenTwoOfFiveSitesHaveShuffledLabels() throws IOException {
        bench.write("public.csv", header, rows.subList(0, PUBLIC_ROWS));
        for (int site = 0; site < 5; site++) {
            List<String> own = every(5, site, rows.subList(PUBLIC_ROWS, rows.size()));
            List<String> train = new ArrayList<>();
            IntStream.range(0, own.size()).filter(i -> i % 5 > 0).forEach(i -> train.add(own.get(i)));
            bench.site(
                    "s" + site,
                    bench.write(site + ".csv", header, site < 2 ? withShuffledLabels(train) : train),
                    bench.write(site + "-test.csv", header, every(5, 0, own)));
        }
        for (String model : List.of("model.type=linear", "model.type=mlp")) {
            double byRows = bench.accuracy(model, "public_data=public.csv", "training.algorithm=fedavg");
            double byAccuracy = bench.accuracy(model, "public_data=public.csv", "training.weights=accuracy");
            assertThat(byAccuracy).as(model).isGreaterThan(byRows).isGreaterThan(0.93);
        }
    }

    private static List<String> withShuffledLabels(List<String> rows) {
        List<String> donors = new ArrayList<>(rows);
        Collections.shuffle(donors, new Random(1));
        return IntStream.range(0, rows.size())
                .mapToObj(i -> rows.get(i).replaceFirst(".$", donors.get(i).replaceFirst(".*,", "")))
                .toList();
    }
}
