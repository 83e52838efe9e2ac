package org.veilsum.app.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilsum.app.Browser;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Mode;
import org.veilsum.study.Solo;
import org.veilsum.study.file.Study;
import org.veilsum.study.report.Report;
import org.veilsum.study.report.Setting;
import org.veilsum.study.results.Outcome;
import org.veilsum.study.results.Protection;

/** report.html as Chromium shows it. */
@Tag("full")
class ReportPageTest {
    private static final Browser BROWSER = new Browser();
    private static final String LONG = "ejection_fraction_".repeat(6) + "at_discharge";
    private static final String MARKUP = "<img src=x onerror=alert(1)>";
    private static final String HEADER = LONG + ",kind,time,y";

    /** What an A4 sheet has between the report's margins. */
    private static final int SHEET_WIDTH = 680;

    @TempDir
    private Path folder;

    @AfterAll
    static void closeBrowser() {
        BROWSER.close();
    }

    private Workbench bench(String task, String labels) {
        var bench = new Workbench(folder);
        bench.study("""
                name: "</title><script>alert(1)</script>"
                task: %s
                label: y
                columns: {%s: number, kind: [usual, "=1+1", "%s"], y: %s}
                """.formatted(task, LONG, MARKUP, labels) + (task.equals("survival") ? "time: time" : ""));
        var random = new Random(1);
        for (String site : List.of("<script>", "b", "c", "d")) {
            List<String> rows = new ArrayList<>();
            for (int row = 0; row < 150; row++) {
                double x = random.nextGaussian();
                double signal = x + random.nextGaussian();
                String label = task.equals("regression") ? Double.toString(signal) : signal > 0 ? "=1+1" : "no";
                rows.add((50 + 10 * x) + "," + List.of("usual", "=1+1", MARKUP).get(row % 3) + ","
                        + 100 * random.nextExponential() + "," + label);
            }
            bench.site(site, bench.write(site.replaceAll("\\W", "") + ".csv", HEADER, rows));
        }
        return bench;
    }

    private static void show(Workbench bench, String... settings) {
        bench.simulate(settings).succeeded();
        BROWSER.open(bench.out().resolve("report.html").toUri().toString());
        BROWSER.emulate("print", SHEET_WIDTH);
        BROWSER.assertTidy();
        BROWSER.emulate("screen", 1000);
        BROWSER.assertTidy();
        assertThat(BROWSER.evaluate("return document.querySelectorAll('script, img, link, a').length"))
                .isEqualTo(0L);
    }

    @Test
    void usersWordsStayTextInThePageAndInCsv() {
        Workbench bench = bench("binary", "[no, \"=1+1\"]");
        show(bench);
        assertThat(BROWSER.texts("h1")).containsExactly("</title><script>alert(1)</script>");
        assertThat(BROWSER.texts("#sites td:first-child")).containsExactly("<script>", "b", "c", "d");
        assertThat(BROWSER.texts("#table-one td.indented")).contains("=1+1", MARKUP);
        assertThat(BROWSER.texts("#coefficients td:first-child"))
                .containsExactly("intercept", LONG, "kind==1+1", "kind=" + MARKUP);
        assertThat(BROWSER.texts("#coefficients circle")).hasSize(3);
        assertThat(BROWSER.texts("#test figure")).hasSize(2);
        assertThat(BROWSER.texts("header .warning")).first().isEqualTo("Nothing was encrypted.");
        assertThat(BROWSER.texts("#disclosure").getFirst()).doesNotContain("always encrypted");

        String rows = bench.write("new.csv", HEADER, List.of("90,usual,1,no"));
        assertThat(Workbench.run("predict", bench.out().toString(), rows).out().lines())
                .last()
                .asString()
                .startsWith("'=1+1,");
    }

    @Test
    void aSitesOwnScoresAreOnTheScreenAndNotOnPaper() throws IOException, Abort {
        Study study = DemoData.study(List.of());
        Outcome outcome = Solo.run(study, DemoData.load(study).pooled());
        var setting = new Setting(List.of(), new LinkedHashMap<>(), false)
                .withLocal(new LinkedHashMap<>(Map.of("this site", outcome.test())));
        byte[] report = Report.of(outcome, new Protection(Mode.DIRECT, Optional.empty()), setting);
        BROWSER.open(Files.write(folder.resolve("report.html"), report).toUri().toString());
        BROWSER.emulate("screen", 1000);
        assertThat(BROWSER.texts("td")).contains("this site");
        BROWSER.emulate("print", SHEET_WIDTH);
        assertThat(BROWSER.texts("td")).isNotEmpty().doesNotContain("this site");
    }

    @Test
    void aSurvivalStudyHasCurvesByGroup() {
        show(bench("survival", "[no, \"=1+1\"]"));
        assertThat(BROWSER.texts("#survival figure")).hasSize(2);
        assertThat(BROWSER.texts("#survival .key")).hasSize(3).anyMatch(key -> key.startsWith(MARKUP));
        assertThat(BROWSER.texts("#coefficients th")).anyMatch(head -> head.startsWith("Hazard ratio"));
    }

    @Test
    void aPrivateStudyThatLosesASiteSaysBoth() {
        show(
                bench("regression", "number"),
                "privacy.epsilon=8",
                "privacy.delta=1e-5",
                "training.rounds=6",
                "--drop=d@3");
        assertThat(BROWSER.texts("#sites td:nth-child(2)")).containsExactly("1–6", "1–6", "1–6", "1–2");
        assertThat(BROWSER.texts("#privacy p").getFirst()).contains("of a budget of 8");
        assertThat(BROWSER.texts("#table-one, #coefficients")).isEmpty();
    }

    @Test
    void aSimulatedEnclaveIsSaidAtTheTopOfAStudyOfOneRound() {
        show(
                bench("multiclass", "[no, \"=1+1\", never]"),
                "protocol.name=enclave",
                "model.type=mlp",
                "training.rounds=1");
        assertThat(BROWSER.texts("header .warning").getFirst()).contains("enclave was simulated");
        assertThat(BROWSER.texts("#training circle")).hasSize(1);
        assertThat(BROWSER.texts("#test td")).containsSubsequence("never", "undefined");
        assertThat(BROWSER.texts("#disclosure li")).anyMatch(point -> point.contains("breaks into the enclave"));
    }
}
