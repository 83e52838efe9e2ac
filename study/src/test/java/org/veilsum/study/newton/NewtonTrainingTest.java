package org.veilsum.study.newton;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsum.learning.BadInput;
import org.veilsum.learning.stats.Wald;
import org.veilsum.learning.table.Table;
import org.veilsum.protocol.Abort;
import org.veilsum.study.Trial;
import org.veilsum.study.file.Rows;
import org.veilsum.study.file.Study;
import org.veilsum.study.results.Coefficients.Coefficient;
import org.veilsum.study.results.Outcome;

class NewtonTrainingTest {
    private static final String[] REGRESSION = {"task=regression", "columns.y=number"};
    private static final String[] SURVIVAL = {"task=survival", "time=t"};

    private static Study study(String... settings) {
        return Trial.study(Stream.concat(Stream.of("training.algorithm=newton"), Stream.of(settings))
                .toArray(String[]::new));
    }

    private static List<Coefficient> terms(Outcome outcome) {
        return outcome.fit().coefficients().orElseThrow().terms();
    }

    private static double estimate(Coefficient term) {
        return term.estimate().orElseThrow();
    }

    /** Three equal sites, in which column a has these values and the label these, each pair so many times. */
    private static List<Rows> cells(Study study, int[]... valueLabelCount) {
        List<int[]> all = Stream.of(valueLabelCount)
                .flatMap(cell -> Stream.generate(() -> cell).limit(cell[2]))
                .toList();
        double[][] values = {all.stream().mapToDouble(cell -> cell[0]).toArray()};
        double[] labels = all.stream().mapToDouble(cell -> cell[1]).toArray();
        var site = new Rows(
                new Table(study.features(), values, new int[all.size()]), labels, new double[0], new double[0], 0);
        return List.of(site, site, site);
    }

    private static List<Rows> timed(List<Rows> sites) {
        return sites.stream()
                .map(site -> {
                    double[] times = new double[site.count()];
                    Arrays.setAll(
                            times,
                            row -> (1 + row % 7) * Math.exp(-site.features().values(0)[row]));
                    return new Rows(site.features(), site.labels(), times, site.groups(), 0);
                })
                .toList();
    }

    @Test
    void aTableOfCountsGivesItsOddsRatiosWithWoolfsErrors() throws Abort {
        Study study = study("task=multiclass", "columns={a: [no, yes], y: [unseen, p, q, r]}");
        int[][] table = {{0, 1, 10}, {0, 2, 20}, {0, 3, 5}, {1, 1, 8}, {1, 2, 4}, {1, 3, 16}};
        Outcome outcome = new Trial(study, cells(study, table)).run();

        assertThat(outcome.fit().coefficients().orElseThrow().reference()).hasValue("p");
        assertThat(terms(outcome))
                .extracting(term -> term.outcome().orElseThrow() + " " + term.term())
                .containsExactly("q intercept", "q a=yes", "r intercept", "r a=yes");
        assertThat(estimate(terms(outcome).getFirst())).isCloseTo(Math.log(2), within(1e-9));
        Coefficient last = terms(outcome).getLast();
        assertThat(last.ratio()).hasValueCloseTo(4.0, within(1e-9));
        assertThat(last.wald().orElseThrow().error())
                .isCloseTo(Math.sqrt((1 / 10.0 + 1 / 5.0 + 1 / 8.0 + 1 / 16.0) / 3), within(1e-7));
        assertThat(outcome.predictor().predict(cells(study, table).getFirst().features())[0])
                .containsExactly(new double[] {0, 10 / 35.0, 20 / 35.0, 5 / 35.0}, within(1e-6));
    }

    @Test
    void leastSquaresOnTwoGroupsIsStudentsTest() throws Abort {
        Study study = study("task=regression", "columns={a: number, y: number}");
        Outcome outcome =
                new Trial(study, cells(study, new int[][] {{0, 1, 1}, {0, 3, 1}, {1, 2, 1}, {1, 4, 1}})).run();
        Wald wald = terms(outcome).getLast().wald().orElseThrow();
        assertThat(outcome.fit().rounds()).hasSize(2);
        assertThat(estimate(terms(outcome).getFirst())).isCloseTo(2, within(1e-12));
        assertThat(wald.error()).isCloseTo(Math.sqrt(0.4), within(1e-12));
        assertThat(wald.interval().high()).isCloseTo(1 + 2.228138852 * Math.sqrt(0.4), within(1e-8));
        assertThat(wald.p()).isCloseTo(0.144928, within(1e-6));
    }

    @Test
    void aCollinearColumnIsNamedAndTheRestAreAsWithoutIt() throws Abort {
        List<Rows> sites = Trial.rows(study(), 80, 80, 80);
        for (Rows site : sites) {
            var table = site.features();
            Arrays.setAll(table.values(3), row -> 7 + 0.1 * table.values(0)[row] - 3 * table.values(2)[row]);
        }
        Outcome with = new Trial(study(), sites).run();
        sites.forEach(site -> Arrays.fill(site.features().values(3), 7));
        Outcome without = new Trial(study(), sites).run();

        assertThat(with.notes()).containsExactly("Left out, being collinear with c, a: d.");
        assertThat(without.notes()).containsExactly("Left out, being constant: d.");
        assertThat(terms(with).getLast().estimate()).isEmpty();
        assertThat(terms(with).subList(0, 4)).isEqualTo(terms(without));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void separationIsNamedAndLeavesAPredictorWithNoIntervals(boolean complete) throws Abort {
        List<Rows> sites = Trial.rows(study(), 80, 80, 80);
        for (Rows site : sites) {
            Arrays.setAll(site.features().values(3), row -> complete || row % 3 == 0 ? site.labels()[row] : 0);
        }
        Outcome outcome = new Trial(study(), sites).run();
        assertThat(outcome.notes()).singleElement().asString().contains("Separation", "chiefly by d,");
        assertThat(terms(outcome)).allMatch(term -> term.wald().isEmpty() && Math.abs(estimate(term)) < 20);
        assertThat(outcome.test().get("accuracy").orElseThrow()).isGreaterThan(0.9);
        assertThat(outcome.fit().rounds()).hasSizeLessThan(22);
    }

    @Test
    void oneOverlappingRowOrAWildValueIsNotSeparation() throws Abort {
        Study study = study("columns={a: number, y: [0, 1]}");
        int[][] strong = {{0, 0, 3000}, {0, 1, 1}, {1, 0, 1}, {1, 1, 30}};
        assertThat(terms(new Trial(study, cells(study, strong)).run()).getLast().ratio())
                .hasValueCloseTo(90_000.0, within(1e-3));

        List<Rows> sites = Trial.rows(study(), 200, 200, 200);
        sites.getFirst().features().values(0)[0] = 99_999;
        sites.getFirst().labels()[0] = 1;
        assertThat(terms(new Trial(study(), sites).run()))
                .allMatch(term -> term.wald().isPresent());
    }

    @Test
    void aPenaltyAnEarlyStopAndAnExactFitGiveNoIntervals() throws Abort {
        List<Rows> sites = Trial.rows(study(), 80, 80, 80);
        for (String setting : List.of("training.l2=0.1", "training.rounds=1", "training.rounds=3")) {
            Outcome outcome = new Trial(study(setting), sites).run();
            assertThat(terms(outcome)).allMatch(term -> term.wald().isEmpty());
            assertThat(outcome.notes()).singleElement().asString().contains(setting.split("=", -1)[0]);
            assertThat(outcome.test().get("accuracy").orElseThrow()).isGreaterThan(0.85);
        }
        sites.forEach(
                site -> Arrays.setAll(site.labels(), row -> 3 * site.features().values(1)[row]));
        assertThat(terms(new Trial(study(REGRESSION), sites).run()))
                .allMatch(term -> term.note().equals("exact fit"));
    }

    @Test
    void l2IsAPenaltyOnTheMeanLoss() throws Abort {
        Study study = study("task=regression", "columns={a: number, y: number}", "training.l2=0.5");
        Outcome outcome = new Trial(study, cells(study, new int[][] {{0, 0, 2}, {1, 1, 2}})).run();
        double variance = 11 / 12.0;
        assertThat(estimate(terms(outcome).getLast())).isCloseTo(variance / (variance + 0.5), within(1e-12));
    }

    @Test
    void imputedCellsAreOwnedUpTo() throws Abort {
        List<Rows> sites = Trial.rows(study(), 80, 80, 80);
        sites.getLast().features().values(2)[4] = Double.NaN;
        assertThat(new Trial(study(), sites).run().notes())
                .singleElement()
                .asString()
                .contains("mean in c.", "narrow");
    }

    @Test
    void aWideModelSumsNoHessian() throws Abort {
        String columns = IntStream.range(0, 700)
                .mapToObj(i -> "x" + i + ": number")
                .collect(Collectors.joining(", ", "columns={", ", y: [0, 1]}"));
        Study study = study(columns);
        var trial = new Trial(study, Trial.rows(study, 50, 50, 50));
        Outcome outcome = trial.run();
        assertThat(trial.inputs).allMatch(input -> input.values().length < 10 * 700);
        assertThat(outcome.fit().settled()).isTrue();
        assertThat(outcome.test().get("accuracy")).hasValue(1);
        assertThat(terms(outcome)).hasSize(701).allMatch(term -> term.wald().isEmpty());
    }

    @Test
    void theHessianOfAHandfulOfRowsIsNeverSummed() throws Abort {
        List<Rows> sites = Trial.rows(study(), 4, 4, 2);
        sites.forEach(site -> Arrays.setAll(site.labels(), row -> row % 2));
        var trial = new Trial(study(), sites);
        assertThat(trial.run().notes()).singleElement().asString().contains("too few rows");
        assertThat(trial.inputs).noneMatch(input -> input.request().label().contains("Hessian"));
    }

    @Test
    void coxNeedsEventsButNoCensoringAndCannotSeeWhatIsConstantWithinSites() throws Abort {
        List<Rows> sites = timed(Trial.rows(study(), 80, 80, 80));
        for (int i = 0; i < 3; i++) {
            Arrays.fill(sites.get(i).labels(), 1);
            Arrays.fill(sites.get(i).features().values(3), 0.3 * i);
        }
        Outcome outcome = new Trial(study(SURVIVAL), sites).run();
        assertThat(outcome.notes()).containsExactly("Left out, being constant within each site: d.");
        assertThat(terms(outcome).getFirst().ratioInterval().orElseThrow().low())
                .isGreaterThan(2);
        assertThat(outcome.test().get("c_index").orElseThrow()).isGreaterThan(0.75);

        sites.forEach(site -> Arrays.fill(site.labels(), 1, 80, 0));
        assertThatThrownBy(new Trial(study(SURVIVAL), sites)::run)
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("fewer than 5 events");
    }

    @Test
    void aGroupWithNoEventsIsSeparationInCox() throws Abort {
        List<Rows> sites = timed(Trial.rows(study(), 80, 80, 80));
        for (Rows site : sites) {
            Arrays.setAll(site.features().values(3), row -> row % 2 * (1 - site.labels()[row]));
        }
        assertThat(new Trial(study(SURVIVAL), sites).run().notes())
                .singleElement()
                .asString()
                .contains("Separation", "chiefly by d,");
    }

    @Test
    void everyPartyResumesFromACheckpointToTheSameEnd() throws Abort {
        List<Rows> sites = Trial.rows(study(), 80, 60, 40);
        var whole = new Trial(study(), sites);
        Outcome expected = whole.run();
        var resumed = new Trial(study(), sites);
        assertThat(resumed.runFrom(Optional.of(whole.checkpoints.get(2))).values())
                .hasSize(4)
                .allSatisfy(outcome -> {
                    assertThat(terms(outcome)).isEqualTo(terms(expected));
                    assertThat(outcome.description()).isEqualTo(expected.description());
                    assertThat(outcome.fit().rounds()).isEqualTo(expected.fit().rounds());
                });
        assertThat(resumed.inputs).allMatch(input -> input.request().round() > 3);
    }

    @Test
    void theSetOfSitesIsKeptEvenWhenDropoutsAreAllowed() {
        Study study = study("protocol.dropouts=continue");
        var trial = new Trial(study, Trial.rows(study, 50, 50, 50, 50)).losing("s1", 2, "gradients and Hessians");
        assertThatThrownBy(trial::run).isInstanceOf(Abort.class).hasMessageContaining("s1");
        assertThat(trial.inputs).allMatch(input -> input.request().round() < 2);
    }
}
