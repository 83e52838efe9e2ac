package org.veilsum.learning.metrics;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import org.veilsum.learning.stats.Interval;

/** How well a model did on some rows. */
public record Scores(long rows, List<Score> all) {
    /** One measure. It has no value where it is undefined, as AUC is on rows of one class. */
    public record Score(String name, OptionalDouble value, Optional<Interval> interval) {
        public Score(String name, OptionalDouble value) {
            this(name, value, Optional.empty());
        }

        Score within(Optional<Interval> known) {
            return new Score(name, value, known);
        }

        static Score of(String name, double value) {
            return new Score(name, Double.isFinite(value) ? OptionalDouble.of(value) : OptionalDouble.empty());
        }

        /** The value as people read it. */
        public String text() {
            return value.isPresent() ? String.format(Locale.ROOT, "%.4g", value.getAsDouble()) : "undefined";
        }
    }

    public OptionalDouble get(String name) {
        return all.stream()
                .filter(score -> score.name.equals(name))
                .map(Score::value)
                .findFirst()
                .orElse(OptionalDouble.empty());
    }
}
