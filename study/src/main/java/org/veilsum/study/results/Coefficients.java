package org.veilsum.study.results;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.veilsum.learning.stats.Interval;
import org.veilsum.learning.stats.Wald;

/**
 * A linear model's coefficients, on the columns' own scale.
 *
 * @param ratio what the exponential of a coefficient is; none for least squares
 * @param reference for a multiclass model, the class that the others are compared with
 */
public record Coefficients(Optional<Ratio> ratio, Optional<String> reference, List<Coefficient> terms) {
    public enum Ratio {
        ODDS_RATIO,
        HAZARD_RATIO
    }

    /**
     * One term.
     *
     * @param term {@code intercept}, {@code age} or {@code cp=2}
     * @param outcome for a multiclass model, the class that this coefficient is for
     * @param estimate none for a collinear term
     * @param wald none where an interval would be false
     * @param note why there is no interval, in a word or two; otherwise empty
     */
    public record Coefficient(
            String term, Optional<String> outcome, OptionalDouble estimate, Optional<Wald> wald, String note) {
        /** The odds or hazard ratio, for a model that has them. It overflows for a column in very small units. */
        public OptionalDouble ratio() {
            return estimate.stream().map(StrictMath::exp).findFirst();
        }

        public Optional<Interval> ratioInterval() {
            return wald.map(known -> known.interval().map(StrictMath::exp));
        }
    }
}
