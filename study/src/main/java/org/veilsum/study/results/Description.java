package org.veilsum.study.results;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.veilsum.learning.stats.LifeTable;
import org.veilsum.learning.stats.Quartiles.Quartile;

/**
 * Table 1 and the survival curves, over all sites' training rows. No count in it is from 1 to 4.
 *
 * @param variables the predictors, then the label, then the time
 * @param curves that of all rows, then those of each group; none unless the task is survival
 */
public record Description(long rows, List<Variable> variables, List<Curve> curves) {
    /** For a study that describes nothing. */
    public static final Description NONE = new Description(0, List.of(), List.of());

    public sealed interface Variable {
        String name();
    }

    /**
     * A column of numbers.
     *
     * @param missing none where it is hidden, being from 1 to 4
     * @param quartiles three, or none where the rows are too few or the column is constant
     */
    public record Numeric(String name, OptionalLong missing, double mean, double deviation, List<Quartile> quartiles)
            implements Variable {}

    /** A column of categories, or of 0 and 1. Its levels, which include "missing" if need be, add up to all rows. */
    public record Categorical(String name, List<Level> levels) implements Variable {}

    /** A column that is the same, or missing, in all but a few rows. */
    public record Withheld(String name) implements Variable {}

    /**
     * A line of a categorical column.
     *
     * @param name a category, or several joined by "or" where some have too few rows
     * @param share of all rows
     */
    public record Level(String name, long count, double share) {}

    /** A Kaplan-Meier curve, which starts at 1 at time 0. That of all rows has no group. */
    public record Curve(Optional<Group> group, List<LifeTable.Step> steps) {}

    public record Group(String column, String level) {}
}
