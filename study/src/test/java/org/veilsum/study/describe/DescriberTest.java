package org.veilsum.study.describe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.veilsum.learning.stats.LifeTable.Step;
import org.veilsum.protocol.Abort;
import org.veilsum.study.Trial;
import org.veilsum.study.file.Rows;
import org.veilsum.study.file.Study;
import org.veilsum.study.results.Description;
import org.veilsum.study.results.Description.Categorical;
import org.veilsum.study.results.Description.Curve;
import org.veilsum.study.results.Description.Numeric;
import org.veilsum.study.results.Description.Variable;
import org.veilsum.study.results.Outcome;

class DescriberTest {
    private static List<String> lines(Variable variable) {
        return ((Categorical) variable)
                .levels().stream()
                        .map(level -> level.name() + ": " + level.count())
                        .toList();
    }

    @Test
    void smallCountsAreMergedSoThatNoSubtractionFindsThem() throws Abort {
        Study study = Trial.study("training.rounds=1", "columns.c=[p, q, r]", "columns.e=number");
        List<Rows> sites = Trial.rows(study, 40, 40, 40);
        for (Rows site : sites) {
            site.features().values(0)[0] = Double.NaN;
            Arrays.setAll(site.features().values(2), row -> row == 0 ? Double.NaN : row == 1 ? 2 : row % 2);
            Arrays.setAll(site.features().values(3), row -> row < 2 ? Double.NaN : row % 2);
            Arrays.setAll(site.features().values(4), row -> row == 0 ? 17 : 0);
        }
        Outcome outcome = new Trial(study, sites).run();
        List<Variable> table = outcome.description().variables();

        assertThat(table).extracting(Variable::name).containsExactly("a", "b", "c", "d", "e", "y");
        assertThat(((Numeric) table.get(0)).missing()).isEmpty();
        assertThat(((Numeric) table.get(1)).missing()).hasValue(0);
        assertThat(((Numeric) table.get(1)).quartiles().get(1).value()).isCloseTo(0, within(0.3));
        assertThat(lines(table.get(2))).containsExactly("p or r or missing: 63", "q: 57");
        assertThat(outcome.design().encoding().terms().get(2).mean()).isEqualTo(57 / 120.0);
        assertThat(lines(table.get(3))).containsExactly("0: 57", "1: 57", "missing: 6");
        assertThat(table.get(4)).isEqualTo(new Description.Withheld("e"));
    }

    @Test
    void curvesFollowTheTrueSurvivalOfEachGroupAndHaveNoSmallCell() throws Abort {
        Study study = Trial.study(
                "task=survival", "time=t", "training.algorithm=newton", "columns={a: [low, high], y: [0, 1]}");
        var random = new Random(2);
        List<Rows> sites = Trial.rows(Trial.study("columns.a=[low, high]"), 900, 900, 900).stream()
                .map(site -> {
                    double[] times = new double[site.count()];
                    for (int row = 0; row < times.length; row++) {
                        double event = random.nextExponential() * 100 / (1 + row % 2);
                        times[row] = Math.min(event, random.nextDouble(300));
                        site.features().values(0)[row] = row % 2;
                        site.labels()[row] = times[row] == event ? 1 : 0;
                    }
                    return new Rows(site.features().firstColumns(1), site.labels(), times, site.groups(), 0);
                })
                .toList();
        List<Curve> curves = new Trial(study, sites).run().description().curves();

        assertThat(curves)
                .extracting(curve -> curve.group().map(Description.Group::level).orElse("all"))
                .containsExactly("all", "low", "high");
        for (int rate = 1; rate <= 2; rate++) {
            assertThat(curves.get(rate).steps()).hasSizeGreaterThan(8);
            for (Step step : curves.get(rate).steps()) {
                assertThat(step.survival()).isCloseTo(Math.exp(-rate * step.time() / 100), within(0.04));
                assertThat(List.of(step.events(), step.censored())).allMatch(count -> count == 0 || count >= 5);
            }
        }
    }
}
