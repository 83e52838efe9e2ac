package org.veilsum.learning.table;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.veilsum.learning.BadInput;

/**
 * Rows held column by column. A missing cell is NaN and a category is its index. Arrays are shared, never copied, so
 * nobody may change them.
 */
public final class Table {
    /** A third of the memory, which leaves room to grow a table and to train on it. */
    private static final long MAX_BYTES = Runtime.getRuntime().maxMemory() / 3;

    private final List<Column> columns;
    private final double[][] values;
    private final int[] lines;

    /** Takes {@code values[column][row]} and the line of the source file on which each row starts. */
    public Table(List<Column> columns, double[][] values, int[] lines) {
        if (values.length != columns.size()) {
            throw new IllegalArgumentException("one array is needed for each column");
        }
        for (double[] column : values) {
            if (column.length != lines.length) {
                throw new IllegalArgumentException("columns differ in length");
            }
        }
        this.columns = List.copyOf(columns);
        this.values = values;
        this.lines = lines;
    }

    static boolean fits(long rows, long columns) {
        return rows * columns * Double.BYTES <= MAX_BYTES;
    }

    /** Refuses a table that this machine has too little memory for. */
    public static void checkFits(Path source, long rows, long columns) {
        if (!fits(rows, columns)) {
            throw new BadInput(source + " is too large: " + rows + " rows of " + columns + " values need more than the "
                    + (MAX_BYTES >> 20) + " MiB that this machine's memory allows a table.");
        }
    }

    public List<Column> columns() {
        return columns;
    }

    public int rows() {
        return lines.length;
    }

    /** Every row's value in the column at this position. */
    public double[] values(int column) {
        return values[column];
    }

    /** Where a row stands in its source, counting from 1: a line, a spreadsheet row or an image's place. */
    public int line(int row) {
        return lines[row];
    }

    /** The given rows, in the given order. */
    public Table select(int[] rows) {
        double[][] picked = new double[values.length][];
        for (int column = 0; column < picked.length; column++) {
            picked[column] = select(values[column], rows);
        }
        int[] pickedLines = new int[rows.length];
        for (int i = 0; i < rows.length; i++) {
            pickedLines[i] = lines[rows[i]];
        }
        return new Table(columns, picked, pickedLines);
    }

    /** The given rows of one column. */
    public static double[] select(double[] column, int[] rows) {
        double[] picked = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            picked[i] = column[rows[i]];
        }
        return picked;
    }

    /** The first {@code count} columns. */
    public Table firstColumns(int count) {
        return new Table(columns.subList(0, count), Arrays.copyOf(values, count), lines);
    }
}
