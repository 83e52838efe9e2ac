package org.veilsum.learning.features;

import java.util.List;
import java.util.stream.Collectors;
import org.veilsum.learning.table.Column;

/**
 * One input of a model: a column's number, or whether its category is one of some, less the mean and over the scale. A
 * missing cell counts as the mean.
 *
 * @param column a position among the study's predictors
 * @param categories the categories for which the term is 1 before scaling; none for a number
 */
public record Term(int column, List<Integer> categories, double mean, double scale) {
    /** Far beyond any real value, and small enough that a network's sums stay finite in single precision. */
    private static final double LARGEST = 1e15;

    public static Term number(int column, double mean, double scale) {
        return new Term(column, List.of(), mean, scale);
    }

    public double of(double cell) {
        if (Double.isNaN(cell)) {
            return 0;
        }
        double value = categories.isEmpty() ? cell : categories.contains((int) cell) ? 1 : 0;
        return Math.clamp((value - mean) / scale, -LARGEST, LARGEST);
    }

    /** {@code age}, {@code cp=2}, or {@code cp=2|3} for merged categories. */
    public String name(List<Column> columns) {
        return switch (columns.get(column)) {
            case Column.Numeric(String name) -> name;
            case Column.Categorical(String name, List<String> words) ->
                categories.stream().map(words::get).collect(Collectors.joining("|", name + "=", ""));
        };
    }
}
