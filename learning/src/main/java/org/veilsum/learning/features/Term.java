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
    public static final double LARGEST = 1e15;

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

    /** As {@link #of(double)}, for a run of the cells that gave the mean and scale, so none is far enough out to limit. */
    public void of(double[] column, int from, int count, double[] out, int to) {
        if (categories.isEmpty()) {
            double factor = 1 / scale;
            for (int i = 0; i < count; i++) {
                double cell = column[from + i];
                out[to + i] = Double.isNaN(cell) ? 0 : (cell - mean) * factor;
            }
        } else {
            for (int i = 0; i < count; i++) {
                out[to + i] = of(column[from + i]);
            }
        }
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
