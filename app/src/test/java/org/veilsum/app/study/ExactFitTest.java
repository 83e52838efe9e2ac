package org.veilsum.app.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Compares coefficients.csv with what statsmodels gives on the pooled rows. */
@Tag("full")
class ExactFitTest {
    private static final Path DATA = Path.of(System.getProperty("veilsum.data"));

    private Workbench bench;

    @BeforeEach
    void open(@TempDir Path folder) {
        bench = new Workbench(folder);
    }

    private void heart() {
        bench.study("""
                task: binary
                label: disease
                columns: {age: number, sex: number, cp: [1, 2, 3, 4], trestbps: number, chol: number, fbs: number,
                  restecg: [0, 1, 2], thalach: number, exang: number, oldpeak: number, disease: [0, 1]}""");
        for (String site : List.of("cleveland", "hungarian", "switzerland", "va")) {
            bench.site(site, DATA + "/heart/" + site + "_train.csv", DATA + "/heart/" + site + "_test.csv");
        }
    }

    private void gbsg2() {
        bench.study("""
                task: survival
                label: cens
                time: time
                columns: {horTh: [no, yes], age: number, menostat: [Post, Pre], tsize: number, tgrade: [I, II, III],
                  pnodes: number, progrec: number, estrec: number, cens: [0, 1]}""");
        for (String site : List.of("site1", "site2", "site3")) {
            bench.site(site, DATA + "/gbsg2/" + site + ".csv");
        }
    }

    private void matches(String expectedFile, String... settings) throws IOException {
        assertThat(bench.summary(settings).get("rounds").size()).isLessThanOrEqualTo(12);
        List<String> expected = Files.readAllLines(DATA.resolve(expectedFile));
        List<String> found = Files.readAllLines(bench.out().resolve("coefficients.csv"));
        assertThat(found).hasSameSizeAs(expected).first().asString().startsWith(expected.getFirst());
        for (int line = 1; line < found.size(); line++) {
            String[] theirs = expected.get(line).split(",", -1);
            String[] ours = found.get(line).split(",", -1);
            assertThat(ours[0]).isEqualTo(theirs[0]);
            for (int cell = 1; cell <= 2; cell++) {
                assertThat(Double.parseDouble(ours[cell]))
                        .as(ours[0])
                        .isCloseTo(Double.parseDouble(theirs[cell]), withinPercentage(1e-4));
            }
        }
    }

    @Test
    void logistic() throws IOException {
        heart();
        matches("heart/expected_logistic.csv", "protocol.name=threshold-lattice");
    }

    @Test
    void leastSquares() throws IOException {
        heart();
        matches("heart/expected_linear_thalach.csv", "task=regression", "label=thalach", "columns.disease=");
    }

    @Test
    void cox() throws IOException {
        gbsg2();
        matches("gbsg2/expected_cox.csv", "split.test=0");
    }

    @Test
    void aSurvivalStudyIsScoredAndDrawn() throws IOException {
        gbsg2();
        JsonNode summary = bench.summary();
        assertThat(summary.at("/test/c_index").doubleValue()).isBetween(0.6, 0.75);
        assertThat(summary.get("survival_curves").findValuesAsString("column")).contains("horTh");
    }
}
