package org.veilsum.learning.features;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.veilsum.learning.table.Column;
import org.veilsum.learning.table.Table;

/**
 * Counts for each column, which come before any sum of values so that a value which few rows have is never summed.
 *
 * @param counts for a categorical column, the rows in each category; for a numeric one, the rows that are 0, that are
 *     1, and that hold any other number
 */
public record Census(List<long[]> counts) {
    /** Fewer pooled rows than this could be told apart in a sum. */
    public static final int LEAST_ROWS = 5;

    public static int length(List<Column> columns) {
        return columns.stream().mapToInt(Census::cells).sum();
    }

    /** One site's counts, end to end. */
    public static long[] count(Table table) {
        long[] counts = new long[length(table.columns())];
        int start = 0;
        for (int i = 0; i < table.columns().size(); i++) {
            Column column = table.columns().get(i);
            boolean numeric = column instanceof Column.Numeric;
            for (double cell : table.values(i)) {
                if (!Double.isNaN(cell)) {
                    counts[start + (numeric && cell != 0 && cell != 1 ? 2 : (int) cell)]++;
                }
            }
            start += cells(column);
        }
        return counts;
    }

    /** Reads the sum of the sites' {@link #count}s. */
    public static Census of(List<Column> columns, long[] summed) {
        List<long[]> counts = new ArrayList<>();
        int start = 0;
        for (Column column : columns) {
            counts.add(Arrays.copyOfRange(summed, start, start + cells(column)));
            start += cells(column);
        }
        return new Census(counts);
    }

    /** The rows in which a column is not missing. */
    public long present(int column) {
        return Arrays.stream(counts.get(column)).sum();
    }

    /** Whether nearly all of a numeric column is 0 or missing, or, as a flag coded the other way would be, 1. */
    public boolean sparse(int column) {
        long[] cells = counts.get(column);
        return Math.min(cells[0], cells[1]) + cells[2] < LEAST_ROWS;
    }

    private static int cells(Column column) {
        return column instanceof Column.Categorical listed ? listed.categories().size() : 3;
    }
}
