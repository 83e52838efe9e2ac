package org.veilsum.study.file;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.veilsum.learning.BadInput;
import org.veilsum.learning.table.Column;
import org.veilsum.learning.table.Table;
import org.veilsum.learning.table.TableReader;

/**
 * A site's rows for one study, each with its outcome.
 *
 * @param features the columns of {@link Study#features()}, in that order
 * @param labels the index of each row's class, or its value for regression; never missing
 * @param times each row's follow-up time; empty unless the task is survival
 * @param groups a number from 0 up that rows with the same {@code split.group} share; empty without that key
 * @param leftOut how many rows of the file had no label or no time
 */
public record Rows(Table features, double[] labels, double[] times, double[] groups, int leftOut) {

    /** Loads a table or images for training or testing. A file with a problem, or with no usable row, is bad input. */
    public static Rows load(Study study, Path source) {
        List<Column> columns = new ArrayList<>(study.features());
        int count = columns.size();
        columns.add(study.label());
        study.time().ifPresent(time -> columns.add(new Column.Numeric(time)));
        Table table = TableReader.read(source, columns);
        double[] labels = table.values(count);
        double[] times = study.time().isPresent() ? table.values(count + 1) : new double[0];
        int[] kept = IntStream.range(0, table.rows())
                .filter(row -> !Double.isNaN(labels[row]) && (times.length == 0 || !Double.isNaN(times[row])))
                .toArray();
        if (kept.length == 0) {
            throw new BadInput(source + " has no usable rows.");
        }
        return new Rows(table.firstColumns(count), labels, times, new double[0], table.rows() - kept.length)
                .select(kept);
    }

    /** Loads the predictors alone, for prediction: the outcome is not read and every data row is kept. */
    public static Table loadFeatures(Study study, Path source) {
        return TableReader.read(source, study.features());
    }

    public int count() {
        return labels.length;
    }

    /** The given rows, in the given order. */
    public Rows select(int[] rows) {
        return new Rows(features.select(rows), pick(labels, rows), pick(times, rows), pick(groups, rows), leftOut);
    }

    private static double[] pick(double[] column, int[] rows) {
        return column.length == 0 ? column : Table.select(column, rows);
    }

    @Override
    public String toString() {
        return count() + " rows";
    }
}
