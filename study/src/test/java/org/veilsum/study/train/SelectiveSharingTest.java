package org.veilsum.study.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsum.learning.BadInput;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Quorum;
import org.veilsum.study.Trial;
import org.veilsum.study.file.Rows;
import org.veilsum.study.file.Study;
import org.veilsum.study.results.Outcome;

class SelectiveSharingTest {
    private static final int LEAST = 4;
    private static final int PARAMETERS = 45;

    private static Study study(String... settings) {
        return Trial.study(Stream.of(
                        IntStream.range(4, PARAMETERS - 1).mapToObj(i -> "columns.x" + i + "=number"),
                        Stream.of("training.share=0.4", "training.min_contributors=" + LEAST),
                        Stream.of(settings))
                .flatMap(stream -> stream)
                .toArray(String[]::new));
    }

    private static List<Rows> sevenSites(Study study) {
        return Trial.rows(study, 90, 80, 70, 60, 50, 40, 30);
    }

    @ParameterizedTest
    @CsvSource({
        "random, none",
        "largest, none",
        "random, roll call",
        "random, model updates",
        "largest, weights and scales",
        "largest, model updates"
    })
    void noOpenedSlotHasFewerThanKContributors(String selection, String lostAt) throws Abort {
        Study study = study("training.selection=" + selection, "training.rounds=3", "protocol.dropouts=continue");
        var trial = new Trial(study, sevenSites(study)).losing("s2", 2, lostAt);
        Outcome outcome = trial.run();

        for (int round = 1; round <= 3; round++) {
            List<int[]> uploads = inputs(trial, round, "model updates");
            assertThat(uploads)
                    .hasSize(round == 1 || lostAt.equals("none") ? 7 : 6)
                    .hasSameSizeAs(outcome.fit().rounds().get(round - 1).sites())
                    .allMatch(upload ->
                            Arrays.stream(upload).filter(value -> value != 0).count() <= 0.4 * PARAMETERS);
            assertThat(uploads.getFirst().length).isBetween(1, PARAMETERS - 1);
            for (int slot = 0; slot < uploads.getFirst().length; slot++) {
                int at = slot;
                assertThat(uploads.stream().filter(upload -> upload[at] != 0)).hasSizeGreaterThanOrEqualTo(LEAST);
            }
            assertThat(inputs(trial, round, "registrations")).hasSizeLessThanOrEqualTo(7);
        }
    }

    private static List<int[]> inputs(Trial trial, int round, String label) {
        return trial.inputs.stream()
                .filter(input -> input.request().round() == round
                        && input.request().label().equals(label))
                .map(Trial.Input::values)
                .toList();
    }

    @Test
    void anOpenedParameterMovesByTheMeanOfItsContributorsAndNoOtherMoves() throws Abort {
        Study study = study("training.selection=largest", "training.rounds=1", "training.batch_size=16");
        List<Rows> sites = sevenSites(study);
        Outcome outcome = new Trial(study, sites).run();

        float[] expected = new float[PARAMETERS];
        int[] counts = new int[PARAMETERS];
        for (Rows site : sites) {
            var problem = Problem.of(outcome.design(), 0, PartyId.COORDINATOR, () -> site, Optional.empty());
            float[] update = new LocalWork(problem, new float[PARAMETERS], 1, 1).update();
            Selection.largest(update, 18).stream().forEach(j -> {
                expected[j] += update[j];
                counts[j]++;
            });
        }
        for (int j = 0; j < PARAMETERS; j++) {
            expected[j] = counts[j] < LEAST ? 0 : expected[j] / counts[j];
        }
        assertThat(counts).contains(LEAST - 1, LEAST);
        assertThat(outcome.fit().weights()).containsExactly(expected, within(1e-6f));
    }

    /** A count of seven sites takes three bits, so each octal digit is one. There are 18 x 7 choices in all. */
    @ParameterizedTest
    @CsvSource({
        "444444444 444444444 444444444 444444444 444444444, do not add up",
        "000000000 444444444 444444444 333333333 333333333, own choices",
        "777777777 222222222 222222222 222222222 111111111, own choices"
    })
    void countsThatCannotBeTrueStopTheRoundBeforeAnyUpload(String counts, String words) {
        Study study = study("training.selection=largest", "training.rounds=1");
        List<Rows> sameRows = Collections.nCopies(7, Trial.rows(study, 90).getFirst());
        var trial = new Trial(study, sameRows)
                .altering(
                        "registrations",
                        _ -> Stream.of(counts.split(" "))
                                .mapToInt(slot -> Integer.parseInt(slot, 8))
                                .toArray());
        assertThatThrownBy(trial::run).isInstanceOf(Abort.class).hasMessageContaining(words);
        assertThat(inputs(trial, 1, "model updates")).isEmpty();
    }

    @Test
    void kMustLeaveTwoContributorsBesideThoseThatMayCollude() {
        Quorum ten = Quorum.of(10, OptionalInt.empty(), 3);
        new Settings(Trial.study("training.share=0.5", "training.min_contributors=5")
                        .training())
                .check(ten, 3);
        assertThatThrownBy(() -> new Settings(study().training()).check(ten, 3))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("is 4, and must be from 5");
    }

    @Test
    void aShareTooSmallToOpenAnythingIsSaidToHaveDoneNothing() throws Abort {
        Study study = study("training.share=0.001", "training.selection=largest", "training.min_contributors=7");
        List<Rows> sites = sevenSites(study);
        Arrays.setAll(
                sites.getFirst().labels(), row -> sites.getFirst().features().values(9)[row] > 0 ? 1 : 0);
        Outcome outcome = new Trial(study, sites).run();
        assertThat(outcome.fit().weights()).containsOnly(0);
        assertThat(outcome.notes()).anyMatch(note -> note.startsWith("No round lowered the loss"));
    }

    @ParameterizedTest
    @CsvSource({"500, 10, 5, 1000", "250, 4, 3, 333", "900, 10, 3, 1000", "1, 3, 3, 1"})
    void theDealGivesEverySiteItsShareAndWastesNone(int quota, int sites, int least, int opened) {
        BitSet[] chosen = Selection.dealt(1000, quota, sites, least, 1);
        long[] counts = IntStream.range(0, 1000)
                .mapToLong(
                        j -> Arrays.stream(chosen).filter(site -> site.get(j)).count())
                .filter(count -> count > 0)
                .toArray();
        assertThat(chosen).allMatch(site -> site.cardinality() == quota);
        assertThat(counts).hasSize(opened);
        assertThat(Arrays.stream(counts).min().orElseThrow()).isGreaterThanOrEqualTo(least);
    }

    @Test
    void theLargestAreChosenByMagnitudeAndTiesGoToTheFirst() {
        assertThat(Selection.largest(new float[] {1, -1, 0, -3, 1, 2}, 4).stream())
                .containsExactly(0, 1, 3, 5);
    }
}
