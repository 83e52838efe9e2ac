package org.veilsum.learning.privacy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.veilsum.learning.features.Term;
import org.veilsum.learning.metrics.Confusion;
import org.veilsum.learning.metrics.Scores;

class BoundedTallyTest {
    private final BoundedTally hits = new BoundedTally.Hits(new Confusion(3));

    @Test
    void withoutNoiseTheScoresAreTheExactOnes() {
        assertExact(hits, new double[][] {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, new double[] {0, 2, 2});
        assertExact(
                new BoundedTally.Errors(Term.number(0, 100, 10)),
                new double[][] {{95}, {104}, {110}},
                new double[] {90, 103, 120});
    }

    @Test
    void noiseGivesNoImpossibleScore() {
        assertThat(hits.scores(new double[] {12, -2}).get("accuracy")).hasValue(1);
        Scores none = hits.scores(new double[] {-3, -2});
        assertThat(none.rows()).isZero();
        assertThat(none.get("accuracy")).isEmpty();
    }

    private static void assertExact(BoundedTally tally, double[][] predictions, double[] labels) {
        Scores exact = tally.exact().scores(tally.exact().totals(predictions, labels));
        Scores bounded = tally.scores(tally.totals(predictions, labels));
        assertThat(bounded.rows()).isEqualTo(labels.length);
        exact.all()
                .forEach(score -> assertThat(bounded.get(score.name()))
                        .hasValueCloseTo(score.value().orElseThrow(), within(1e-9)));
    }
}
