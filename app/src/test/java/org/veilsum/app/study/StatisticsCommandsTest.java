package org.veilsum.app.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class StatisticsCommandsTest {
    private static final String HEADER = "age,=1+1,died,days";

    private Workbench bench;

    @BeforeEach
    void open(@TempDir Path folder) {
        bench = new Workbench(folder);
    }

    /** The young and the untreated die sooner. */
    private void threeSites() {
        bench.study("{task: binary, label: died, columns: {age: number, '=1+1': [none, '@drug'], died: [0, 1]}}");
        var random = new Random(1);
        for (String site : List.of("a", "b", "c")) {
            List<String> rows = IntStream.range(0, 150)
                    .mapToObj(row -> {
                        int age = random.nextInt(30, 90);
                        int days = (int) (random.nextExponential() * Math.exp(age / 15.0 + row % 2));
                        return age + (row % 2 == 0 ? ",none," : ",@drug,") + (days < 99 ? "1," + days : "0,99");
                    })
                    .toList();
            bench.site(site, bench.write(site + ".csv", HEADER, rows));
        }
    }

    private List<String> coefficients() throws IOException {
        return Files.readAllLines(bench.out().resolve("coefficients.csv"));
    }

    @Test
    void usersWordsStayTextAndNumbersStayNumbers() throws IOException {
        threeSites();
        assertThat(bench.simulate().succeeded().out()).contains("odds ratio", "95% interval", "a, trained alone");
        List<String> lines = coefficients();
        assertThat(lines.getFirst())
                .isEqualTo(
                        "term,estimate,std_error,ci_low,ci_high,p_value,odds_ratio,odds_ratio_low,odds_ratio_high,note");
        assertThat(lines.get(1)).startsWith("intercept,");
        assertThat(lines.get(2)).startsWith("age,-0.");
        assertThat(lines.get(3)).startsWith("'=1+1=@drug,-");
    }

    @Test
    void theSummaryHasAllResultsAndNothingOfOneSite() throws IOException {
        threeSites();
        JsonNode summary = bench.summary();
        assertThat(summary.get("coefficients").findValuesAsString("term"))
                .containsExactly("intercept", "age", "=1+1=@drug");
        assertThat(summary.get("table_one").findValuesAsString("column")).containsExactly("age", "=1+1", "died");
        assertThat(summary.get("test").propertyNames())
                .containsExactly(
                        "rows", "accuracy", "auc", "auc_low", "auc_high", "sites", "roc", "calibration", "confusion");
        assertThat(summary.toString()).doesNotContain("alone");
    }

    @Test
    void aCoxModelIsTheSameUnderEncryptionAndPredictsRisk() throws IOException {
        threeSites();
        byte[] model = bench.model("task=survival", "time=days");
        List<String> plain = coefficients();
        assertThat(bench.model("task=survival", "time=days", "protocol.name=threshold-lattice"))
                .isEqualTo(model);
        assertThat(coefficients()).isEqualTo(plain).first().asString().contains("hazard_ratio");

        String patients = bench.write("new.csv", "age,=1+1", List.of("35,none", "85,@drug", "?,?"));
        List<String> lines = Workbench.run("predict", bench.out().toString(), patients)
                .succeeded()
                .out()
                .lines()
                .toList();
        assertThat(lines.getFirst()).isEqualTo("prediction");
        assertThat(Double.parseDouble(lines.get(1))).isGreaterThan(1);
        assertThat(Double.parseDouble(lines.get(2))).isLessThan(-1);
        assertThat(Double.parseDouble(lines.getLast())).isZero();
    }

    @Test
    void whatNewtonCannotDoIsRefusedWithAWayOut() {
        threeSites();
        bench.simulate("--drop=a@2").refusedWith("one set of sites", "training.algorithm=fedavg");
        bench.simulate("task=survival", "time=days", "--drop=a@2").refusedWith("one set of sites", "survival");
        bench.simulate("task=survival", "time=days", "training.algorithm=fedavg")
                .refusedWith("newton");
    }

    @Test
    void breastCancerSeparatesAndScoresAsARidgeFitDoes() {
        JsonNode demo = Workbench.run("demo", "--json", "--set=training.l2=0", "--set=protocol.name=plain")
                .json();
        assertThat(demo.at("/federated/accuracy").doubleValue()).isGreaterThan(0.97);
    }

    @Test
    void digitsSeparateAndScoreAsARidgeFitDoes() throws IOException {
        try (InputStream in = getClass().getResourceAsStream("digits.csv")) {
            List<String> lines = new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .toList();
            List<String> rows = lines.subList(1, lines.size());
            bench.study(Workbench.run("init", "--label", "digit", bench.write("all.csv", lines.getFirst(), rows))
                    .out());
            for (int site = 0; site < 3; site++) {
                bench.site("s" + site, bench.write(site + ".csv", lines.getFirst(), Workbench.every(3, site, rows)));
            }
        }
        JsonNode summary = bench.summary("--json");
        assertThat(summary.at("/test/accuracy").doubleValue()).isGreaterThan(0.95);
        assertThat(summary.get("notes").toString()).contains("Separation");
        assertThat(summary.get("coefficients").findValues("std_error")).allMatch(JsonNode::isNull);
    }
}
