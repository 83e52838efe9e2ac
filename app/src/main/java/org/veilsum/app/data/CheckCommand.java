package org.veilsum.app.data;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.veilsum.app.Protocols;
import org.veilsum.learning.BadInput;
import org.veilsum.learning.table.Findings;
import org.veilsum.learning.table.Spelling;
import org.veilsum.study.file.Rows;
import org.veilsum.study.file.Study;
import org.veilsum.study.file.StudyFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.json.JsonMapper;

/** {@code veilsum check}. */
@Command(name = "check", description = "Check a site's file against a study and list every problem. Nothing is sent.")
public final class CheckCommand implements Runnable {
    private static final int MAX_LISTED = 100_000;

    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "STUDY", description = "The study file.")
    private Path studyFile;

    @Parameters(index = "1", paramLabel = "FILE", description = "The site's table or images.")
    private Path file;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "Override a key of the study file.")
    private List<String> settings = new ArrayList<>();

    @Option(
            names = "--json",
            description = "Print one JSON object: the problems, the notes, and the rows if they were read.")
    private boolean json;

    @Override
    public void run() {
        Study study = StudyFile.read(studyFile, settings);
        // A misspelt protocol is a problem of the study file too.
        var _ = Protocols.Choice.of(study);
        Findings findings = new Findings(file, MAX_LISTED);
        PrintWriter out = spec.commandLine().getOut();
        Rows rows = null;
        try {
            rows = Rows.inspect(study, file, findings);
        } finally {
            // A fault that ends the reading should not hide those found before it.
            if (json) {
                out.println(new JsonMapper().writeValueAsString(report(findings, rows)));
            } else {
                findings.problems().forEach(out::println);
            }
            out.flush();
        }
        long problems = findings.problemCount();
        if (problems == 0 && !json) {
            summarise(study, rows, out);
        }
        findings.notes().forEach(spec.commandLine().getErr()::println);
        if (problems > 0) {
            throw new BadInput(file + " has " + count(problems, "problem") + ".");
        }
    }

    private static Map<String, Object> report(Findings findings, @Nullable Rows rows) {
        Map<String, Object> report = new LinkedHashMap<>();
        report.put("ok", rows != null && findings.problemCount() == 0);
        report.put("problems", findings.problems());
        report.put("notes", findings.notes());
        if (rows != null) {
            report.put("rows", rows.count());
            report.put("rows_left_out", rows.leftOut());
        }
        return report;
    }

    private void summarise(Study study, Rows rows, PrintWriter out) {
        out.println(file + ": no problems. " + count(rows.count(), "row") + ", "
                + study.image()
                        .map(shape -> "images of " + shape)
                        .orElse(count(study.features().size(), "predictor")) + ".");
        if (rows.leftOut() > 0) {
            out.println(count(rows.leftOut(), "row") + " left out for having no label"
                    + (study.time().isPresent() ? " or no time." : "."));
        }
        out.println(study.label().name() + ": " + outcome(study, rows.labels()));
        List<String> gaps = new ArrayList<>();
        for (int column = 0; column < study.features().size(); column++) {
            long missing = Arrays.stream(rows.features().values(column))
                    .filter(Double::isNaN)
                    .count();
            if (missing > 0) {
                gaps.add(study.features().get(column).name() + " " + (missing == rows.count() ? "all " : "") + missing);
            }
        }
        out.println("Missing cells: " + (gaps.isEmpty() ? "none" : String.join(", ", gaps)) + ".");
    }

    private static String outcome(Study study, double[] labels) {
        if (study.classes().isEmpty()) {
            return "from " + Arrays.stream(labels).min().orElseThrow() + " to "
                    + Arrays.stream(labels).max().orElseThrow() + ".";
        }
        int[] counts = new int[study.classes().size()];
        Arrays.stream(labels).forEach(label -> counts[(int) label]++);
        return IntStream.range(0, counts.length)
                .mapToObj(i -> Spelling.quote(study.classes().get(i)) + " in " + count(counts[i], "row"))
                .collect(Collectors.joining(", ", "", "."));
    }

    private static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
