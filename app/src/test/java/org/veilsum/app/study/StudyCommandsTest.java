package org.veilsum.app.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class StudyCommandsTest {
    private static final String HEADER = "age,chol,cp,y";

    @TempDir
    Path folder;

    private Workbench bench;

    /** Rows in which y is M for the old. Site 3 has no cp of 3. */
    private static List<String> rows(int site) {
        var random = new Random(site);
        return IntStream.range(0, 60)
                .mapToObj(_ -> 30 + random.nextInt(41))
                .map(age -> age + "," + (150 + random.nextInt(99)) + "," + (1 + random.nextInt(site == 3 ? 2 : 3)) + ","
                        + (age + random.nextInt(5) > 52 ? "M" : "B"))
                .toList();
    }

    private String rewrite(int site, String header, UnaryOperator<String> change) {
        return bench.write(
                "s" + site + ".csv", header, rows(site).stream().map(change).toList());
    }

    private Workbench.Result predict(String header, String... rows) {
        return Workbench.run("predict", bench.out().toString(), bench.write("new.csv", header, List.of(rows)));
    }

    @BeforeEach
    void fourSites() {
        bench = new Workbench(folder);
        bench.study("""
                task: binary
                label: y
                columns: {age: number, chol: number, cp: [1, 2, 3], y: [B, M]}
                training: {algorithm: fedavg, rounds: 5}""");
        for (int site = 0; site < 4; site++) {
            bench.site("s" + site, rewrite(site, HEADER, row -> row));
        }
    }

    @Test
    void theModelIsTheSameUnderEveryModeAndHoweverASiteSpellsItsFile() throws IOException {
        byte[] expected = bench.model();
        rewrite(
                3,
                "Y,CP,Chol ,age",
                row -> String.join(",", List.of(row.split(",", -1)).reversed()));
        assertThat(bench.model()).isEqualTo(expected);
        for (String mode : List.of("direct", "hybrid")) {
            assertThat(bench.model("protocol.name=threshold-lattice", "protocol.mode=" + mode))
                    .isEqualTo(expected);
            assertThat(bench.out().resolve("summary.json")).content().contains("\"mode\": \"" + mode);
        }
    }

    @Test
    void aSiteWithABadFileIsNamedBeforeTraining() {
        rewrite(2, "age,cholesterol_hdl,cp,y", row -> row);
        bench.simulate().refusedWith("site s2", "'chol'");
        bench.write("s2.csv", HEADER, List.of());
        bench.simulate().refusedWith("site s2", "no data rows");
        IntStream.range(0, 4).forEach(site -> bench.write("s" + site + ".csv", HEADER, List.of()));
        bench.simulate().refusedWith("site s0", "no data rows");
        assertThat(bench.out()).doesNotExist();
    }

    @Test
    void aSiteOfOneClassTrainsAndItsAucIsUndefined() {
        rewrite(1, HEADER, row -> row.replace("B", "M"));
        assertThat(bench.simulate().succeeded().out().lines().filter(line -> line.contains("undefined")))
                .singleElement()
                .asString()
                .contains("s1");
    }

    @Test
    void rowsWithNoLabelAreLeftOutAndCounted() throws IOException {
        rewrite(0, HEADER, row -> row.replace("B", "NA"));
        long blank = rows(0).stream().filter(row -> row.endsWith("B")).count();
        JsonNode summary = bench.summary();
        assertThat(summary.get("rows_left_out").longValue()).isEqualTo(blank);
        assertThat(summary.get("training_rows").longValue()
                        + summary.at("/test/rows").longValue())
                .isEqualTo(240 - blank);
    }

    @Test
    void withNoTestRowsTheScoresAreNull() {
        JsonNode test = bench.simulate("split.test=0", "--json").json().get("test");
        assertThat(test.get("rows").intValue()).isZero();
        assertThat(test.get("accuracy").isNull()).isTrue();
    }

    @Test
    void theSummarySaysWhoWasInEachRound() throws IOException {
        assertThat(bench.summary("--drop=s1@3").get("rounds").valueStream())
                .extracting(round -> round.get("sites").toString().contains("s1"))
                .containsExactly(true, true, false, false, false);
        assertThat(bench.simulate("--drop=s1@2", "--drop=s2@2").status()).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource({
        "--drop=s9@1, no site has that name",
        "--drop=s1@0, NAME@ROUND",
        "--drop=s1@2 training.algorithm=newton, one set of sites",
        "--site=s1=x.csv, two sites are named",
        "--site=x.csv, NAME=TRAIN",
        "--site=s5=absent.csv, absent.csv",
        "protocol.name=rot13, no protocol",
        "protocol.threshold=2, majority",
        "min_sites=5, at least 5 sites",
        "public_data=absent.csv, absent.csv"
    })
    void mistakesInTheCommandAreNamed(String words, String message) {
        bench.simulate(words.split(" ", -1)).refusedWith(message);
    }

    @Test
    void aNewRunLeavesNoneOfAnEarlierRunsFilesAndAllOfTheUsers() throws IOException {
        Files.createDirectories(bench.out());
        Files.writeString(bench.out().resolve("coefficients.csv"), "stale");
        Files.writeString(bench.out().resolve("mine.txt"), "kept");
        byte[] model = bench.model();
        assertThat(bench.out()).isDirectoryNotContaining("glob:**{coefficients.csv,.part}");
        assertThat(bench.out().resolve("mine.txt")).hasContent("kept");

        assertThat(bench.simulate("--drop=s1@2", "--drop=s2@2").status()).isEqualTo(3);
        assertThat(bench.out().resolve("model.safetensors")).hasBinaryContent(model);
    }

    @Test
    void predictGivesARowForEveryRowWithTheClassesInTheStudysOrder() {
        bench.simulate().succeeded();
        List<String[]> lines = predict("cp,chol,age", "1,200,70", "3,?,30", "NA,NA,NA")
                .succeeded()
                .out()
                .lines()
                .map(line -> line.split(",", -1))
                .toList();
        assertThat(lines.getFirst()).containsExactly("prediction", "probability_B", "probability_M");
        assertThat(lines.subList(1, 3)).extracting(cells -> cells[0]).containsExactly("M", "B");
        assertThat(Double.parseDouble(lines.get(1)[2])).isGreaterThan(0.7);
        assertThat(lines.subList(1, lines.size()))
                .hasSize(3)
                .allSatisfy(cells -> assertThat(Double.parseDouble(cells[1]) + Double.parseDouble(cells[2]))
                        .isCloseTo(1, within(1e-12)));
    }

    @Test
    void predictAnswersARegressionOnTheLabelsOwnScale() {
        bench.simulate("task=regression", "label=age", "training.rounds=30").succeeded();
        double[] ages = predict("chol,cp,y", "200,1,M", "200,1,B")
                .succeeded()
                .out()
                .lines()
                .skip(1)
                .mapToDouble(Double::parseDouble)
                .toArray();
        assertThat(ages).containsExactly(new double[] {60, 40}, within(3.0));
    }

    @Test
    void aClassThatLooksLikeAFormulaStaysText() {
        for (int site = 0; site < 4; site++) {
            rewrite(site, HEADER, row -> row.replace("M", "=1+1").replace("B", "-1"));
        }
        bench.simulate("columns.y=['-1', '=1+1']").succeeded();
        assertThat(predict("age,chol,cp", "70,200,1", "30,200,1").out()).contains("\n'=1+1,", "\n-1,");
    }

    @Test
    void predictRefusesResultsThatItCannotTrust() throws IOException {
        predict(HEADER, "1,1,1,M").refusedWith("not a folder of results");
        byte[] other = bench.model("training.seed=2");
        byte[] model = bench.model();
        predict("age,cp", "1,1").refusedWith("'chol'");

        Files.write(bench.out().resolve("model.safetensors"), other);
        predict(HEADER, "1,1,1,M").refusedWith("another run");
        Files.write(bench.out().resolve("model.safetensors"), model);
        Path file = bench.out().resolve("predictor.json");
        String text = Files.readString(file);
        Files.writeString(file, text.replaceFirst("\"version\": 1", "\"version\": 2"));
        predict(HEADER, "1,1,1,M").refusedWith("newer Veilsum");
        for (String damaged :
                Arrays.asList("", "[]", text.substring(0, 200), text.replace("\"column\": 1", "\"column\": 9"))) {
            Files.writeString(file, damaged);
            predict(HEADER, "1,1,1,M").refusedWith("damaged");
        }
    }

    @Test
    void theDemoCreditsItsDataAndComesCloseToPooling() {
        String out = Workbench.run("demo", "--out", bench.out().toString())
                .succeeded()
                .out();
        assertThat(out).contains("Wolberg", "artificial", "threshold-lattice", "pooled", "site-4 alone", "federated");
        assertThat(bench.out().resolve("model.safetensors")).isNotEmptyFile();

        JsonNode scores =
                Workbench.run("demo", "--json", "--set=protocol.name=plain").json();
        assertThat(scores.at("/federated/accuracy").doubleValue())
                .isGreaterThan(0.95)
                .isCloseTo(scores.at("/pooled/accuracy").doubleValue(), within(0.01));
        assertThat(scores.get("alone").size()).isEqualTo(4);
    }
}
