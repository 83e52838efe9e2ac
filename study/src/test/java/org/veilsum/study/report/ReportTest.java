package org.veilsum.study.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.veilsum.learning.metrics.Scores;
import org.veilsum.learning.stats.Interval;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Mode;
import org.veilsum.study.Trial;
import org.veilsum.study.file.Rows;
import org.veilsum.study.file.Study;
import org.veilsum.study.report.page.Block;
import org.veilsum.study.report.page.Cell;
import org.veilsum.study.report.page.Numbers;
import org.veilsum.study.results.Outcome;
import org.veilsum.study.results.Protection;
import org.veilsum.study.results.Round;

class ReportTest {
    private static final Study EXACT = Trial.study("training.algorithm=newton");
    private static final Setting SETTING = new Setting(
            List.of("s0", "s1", "s2", "<script>"),
            new LinkedHashMap<>(Map.of("Who reads", List.of("Every site."))),
            false);

    private static String html(Outcome outcome, Setting setting) {
        var protection = new Protection(Mode.DIRECT, Optional.of("The enclave was simulated."));
        return new String(Report.of(outcome, protection, setting), StandardCharsets.UTF_8);
    }

    private static List<List<String>> table(List<Block> blocks) {
        return ((Block.Table) blocks.getFirst())
                .rows().stream()
                        .map(row -> row.cells().stream().map(Cell::text).toList())
                        .toList();
    }

    @Test
    void itStandsAloneAndSaysTheCaveatFirst() throws Abort {
        String html = html(new Trial(EXACT, Trial.rows(EXACT, 60, 60, 60)).run(), SETTING);
        assertThat(html)
                .containsSubsequence("The enclave was simulated.", "<h2>Summary", "ROC curve", "Who reads")
                .contains("&lt;script&gt;")
                .doesNotContain("<script", "href=", "src=", "url(", "NaN", "id=\"local\"");
    }

    @Test
    void aRatioIsForARiseThatSuitsItsColumn() throws Abort {
        List<Rows> rows = Trial.rows(EXACT, 60, 60, 60);
        rows.forEach(site -> {
            double[] first = site.features().values(0);
            Arrays.setAll(first, row -> 250_000 + first[row] / 100);
        });
        Outcome outcome = new Trial(EXACT, rows).run();
        double estimate = outcome.fit()
                .coefficients()
                .orElseThrow()
                .terms()
                .get(1)
                .estimate()
                .orElseThrow();
        List<List<String>> table = table(CoefficientTable.blocks(outcome));
        assertThat(table.get(0).subList(2, 4)).containsOnly("");
        assertThat(table.get(1).get(2)).isEqualTo("0.01");
        assertThat(table.get(1).get(3)).startsWith(Numbers.rounded(Math.exp(estimate / 100)) + " (");
    }

    @Test
    void aSmallCountIsHiddenAndAScoreWithNoValueIsUndefined() throws Abort {
        List<Rows> rows = Trial.rows(EXACT, 60, 60, 60);
        rows.getFirst().features().values(0)[0] = Double.NaN;
        Outcome outcome = new Trial(EXACT, rows).run();
        assertThat(table(TableOne.blocks(outcome)).subList(0, 2).stream().map(row -> row.get(2)))
                .containsExactly("hidden", "0");

        var oneClass = new Scores(9, List.of(new Scores.Score("auc", OptionalDouble.empty())));
        String html = html(outcome, SETTING.withLocal(new LinkedHashMap<>(Map.of("this site", oneClass))));
        assertThat(html).containsSubsequence("has a local section", "class=\"local\"", "this site", ">undefined<");
    }

    @Test
    void attendanceGivesEachSitesStretchesOfRounds() {
        List<Round> rounds = IntStream.rangeClosed(1, 1000)
                .mapToObj(i -> new Round(
                        i,
                        i == 3 ? List.of("a") : i % 2 == 0 ? List.of("a", "b", "c") : List.of("a", "b"),
                        OptionalDouble.empty()))
                .toList();
        assertThat(table(List.of(Attendance.table(rounds, List.of("never")))))
                .containsExactly(
                        List.of("a", "1–1,000", "", "1,000"),
                        List.of("b", "1–2; 4–1,000", "", "999"),
                        List.of("c", "500 stretches", "", "500"),
                        List.of("never", "none", "", "0"));
    }

    @Test
    void anIntervalPastThePlotEndsInAnArrow() {
        var huge = new Forest.Effect(1, Optional.of(new Interval(-1, 900)));
        Forest forest = Forest.of(List.of(huge), true);
        assertThat(forest.axis().high()).isLessThan(10);
        assertThat(forest.row(huge).marks())
                .contains(new Cell.Label(1, "▸"), new Cell.Dot(forest.axis().share(1), "unclear"))
                .doesNotContain(new Cell.Label(0, "◂"));
    }
}
