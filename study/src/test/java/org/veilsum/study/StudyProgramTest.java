package org.veilsum.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsum.learning.BadInput;
import org.veilsum.learning.features.Term;
import org.veilsum.protocol.Abort;
import org.veilsum.study.file.Rows;
import org.veilsum.study.file.Study;
import org.veilsum.study.results.Outcome;

class StudyProgramTest {
    @Test
    void meansAndDeviationsAreRightToNineDigitsOnAnyScale() throws Abort {
        Study study = Trial.study("training.rounds=1");
        List<Rows> sites = Trial.rows(study, 199, 172, 30, 85);
        double[][] centreAndSpread = {{250_000, 0.01}, {0.00004, 1e-9}, {-3e40, 1e38}, {1e-30, 1e-31}};
        for (Rows site : sites) {
            for (int column = 0; column < 4; column++) {
                double[] cells = site.features().values(column);
                double[] form = centreAndSpread[column];
                Arrays.setAll(cells, row -> row == 3 ? Double.NaN : form[0] + form[1] * cells[row]);
            }
        }
        List<Term> terms = new Trial(study, sites).run().design().encoding().terms();

        assertThat(terms).hasSize(4);
        for (Term term : terms) {
            List<BigDecimal> cells = sites.stream()
                    .flatMapToDouble(site -> Arrays.stream(site.features().values(term.column())))
                    .filter(Double::isFinite)
                    .mapToObj(BigDecimal::new)
                    .toList();
            BigDecimal mean = cells.stream()
                    .reduce(BigDecimal.ZERO, BigDecimal::add)
                    .divide(BigDecimal.valueOf(cells.size()), MathContext.DECIMAL128);
            double squares = cells.stream()
                    .map(cell -> cell.subtract(mean).pow(2))
                    .reduce(BigDecimal.ZERO, BigDecimal::add)
                    .doubleValue();
            assertThat(term.mean()).isCloseTo(mean.doubleValue(), withinPercentage(1e-8));
            assertThat(term.scale()).isCloseTo(Math.sqrt(squares / (cells.size() - 1)), withinPercentage(1e-8));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"fedavg", "fedsgd", "fedyogi", "scaffold"})
    void everyPartyResumesFromTheCoordinatorsCheckpointToTheSameEnd(String algorithm) throws Abort {
        Study study = Trial.study("training.algorithm=" + algorithm, "training.rounds=4", "model.type=mlp");
        List<Rows> sites = Trial.rows(study, 60, 40, 20);
        var whole = new Trial(study, sites);
        Outcome expected = whole.run();

        for (int round : new int[] {2, 4}) {
            var resumed = new Trial(study, sites);
            assertThat(resumed.runFrom(Optional.of(whole.checkpoints.get(round - 1)))
                            .values())
                    .hasSize(4)
                    .allSatisfy(outcome -> {
                        assertThat(outcome.fit().weights())
                                .isEqualTo(expected.fit().weights());
                        assertThat(outcome.fit().rounds())
                                .isEqualTo(expected.fit().rounds());
                        assertThat(outcome.test()).isEqualTo(expected.test());
                    });
            assertThat(resumed.inputs).allMatch(input -> input.request().round() >= round);
        }
    }

    @Test
    void aCheckpointOfALaterVersionIsRefused() {
        Study study = Trial.study();
        assertThatThrownBy(() ->
                        new Trial(study, Trial.rows(study, 20, 20, 20)).runFrom(Optional.of(new byte[] {0, 0, 0, 9})))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("version 9");
    }

    @Test
    void theValuesOfANearlyEmptyColumnNeverEnterASum() throws Abort {
        Study study = Trial.study("training.rounds=2");
        assertThat(inputsWithOneValue(study, 12345)).isEqualTo(inputsWithOneValue(study, -7));
    }

    private static List<String> inputsWithOneValue(Study study, double value) throws Abort {
        List<Rows> sites = Trial.rows(study, 30, 30, 30);
        sites.forEach(site -> Arrays.fill(site.features().values(3), 0));
        sites.getFirst().features().values(3)[0] = value;
        var trial = new Trial(study, sites);
        assertThat(trial.run().notes()).anyMatch(note -> note.endsWith("fewer than 5 rows: d."));
        return trial.inputs.stream()
                .map(input -> input.site() + Arrays.toString(input.values()))
                .sorted()
                .toList();
    }

    @Test
    void aClassWithOneRowIsNotTrainedOn() throws Abort {
        Study study = Trial.study("task=multiclass", "columns.y=[0, 1, 2]", "training.rounds=1");
        List<Rows> sites = Trial.rows(study, 30, 30, 30);
        sites.forEach(site -> Arrays.setAll(site.labels(), row -> row % 2));
        sites.getFirst().labels()[0] = 2;
        Outcome outcome = new Trial(study, sites).run();
        assertThat(outcome.trainingRows()).isEqualTo(89);
        assertThat(outcome.notes()).contains("Not trained on, having fewer than 5 rows: y '2'.");
    }

    @Test
    void aLabelWithNothingToLearnIsNamed() {
        for (Study study : List.of(Trial.study(), Trial.study("task=regression", "columns.y=number"))) {
            List<Rows> sites = Trial.rows(study, 30, 30, 30);
            sites.forEach(site -> Arrays.fill(site.labels(), 1));
            assertThatThrownBy(new Trial(study, sites)::run)
                    .isInstanceOf(BadInput.class)
                    .hasMessageContaining("'y'");
        }
    }

    @Test
    void sitesThatNeverArriveAreInNoRound() throws Abort {
        Study study = Trial.study("protocol.dropouts=continue", "training.rounds=2");
        Outcome outcome = new Trial(study, Trial.rows(study, 30, 30, 30, 30))
                .losing("s1", 0, "row counts")
                .run();
        assertThat(outcome.trainingRows()).isEqualTo(90);
        assertThat(outcome.fit().rounds())
                .allSatisfy(round -> assertThat(round.sites()).containsExactly("s0", "s2", "s3"));
        assertThat(outcome.testSites()).containsExactly("s0", "s2", "s3");
    }

    @Test
    void statisticsKeepOneSetOfSitesEvenWhenDropoutsAreAllowed() {
        Study study = Trial.study("protocol.dropouts=continue");
        var trial = new Trial(study, Trial.rows(study, 30, 30, 30, 30)).losing("s1", 0, "column sums");
        assertThatThrownBy(trial::run).isInstanceOf(Abort.class).hasMessageContaining("s1");
        assertThat(trial.inputs).noneMatch(input -> input.request().label().equals("column sums"));
    }

    @Test
    void aSeededFifthIsHeldOutAndGroupsStayTogether() {
        Study study = Trial.study();
        Rows rows = Trial.rows(study, 102).getFirst();
        HoldOut split = HoldOut.of(study, rows);
        assertThat(split.test()).hasSize(20).isEqualTo(HoldOut.of(study, rows).test());
        assertThat(split.train()).hasSize(82).doesNotContain(split.test());
        assertThat(HoldOut.of(Trial.study("training.seed=2"), rows).test()).isNotEqualTo(split.test());
        assertThat(HoldOut.of(Trial.study("split.test=0"), rows).test()).isEmpty();

        double[] patients = IntStream.range(0, 102).mapToDouble(row -> row % 34).toArray();
        HoldOut grouped = HoldOut.of(study, new Rows(rows.features(), rows.labels(), rows.times(), patients, 0));
        assertThat(grouped.test()).hasSize(21);
        assertThat(IntStream.of(grouped.train()).map(row -> row % 34).toArray())
                .doesNotContain(
                        IntStream.of(grouped.test()).map(row -> row % 34).toArray());

        var onePatient = new Rows(rows.features(), rows.labels(), rows.times(), new double[102], 0);
        assertThat(HoldOut.of(Trial.study("split.test=0.9"), onePatient).train())
                .hasSize(102);
    }
}
