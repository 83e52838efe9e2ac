package org.veilsum.learning.stats;

import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;
import org.veilsum.learning.features.Encoding;
import org.veilsum.learning.features.Term;
import org.veilsum.learning.table.Table;

/**
 * A run of rows, column by column, small enough to stay in the cache. Rows are encoded a block at a time in every round,
 * which costs little and needs no second copy of the table.
 */
final class Block {
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();
    private static final int MOST_ROWS = 512;
    private static final int MOST_CELLS = 1 << 19;

    /** Column j starts at {@code j * stride}. Past the rows in use it holds zeros, up to a whole vector. */
    final double[] cells;

    final int stride;
    private final int columns;
    private final double[] lanes = new double[8 * LANES];
    private int rows;

    Block(int columns, int capacity) {
        this.columns = columns;
        // One more vector, so that a power of two does not put all columns in the same cache sets.
        stride = padded(capacity) + LANES;
        cells = new double[columns * stride];
    }

    /** How many of a table's rows to take at a time. */
    static int capacity(int columns, int rows) {
        return Math.clamp(Math.min(MOST_CELLS / columns, rows), 1, MOST_ROWS);
    }

    /** Says how many rows are in use from now on. */
    void resize(int count) {
        rows = count;
        for (int j = 0; j < columns; j++) {
            Arrays.fill(cells, j * stride + count, j * stride + padded(count), 0);
        }
    }

    /** Takes some rows' terms, after a column of ones if this block has room for one. */
    void encode(Encoding encoding, Table table, int from, int count) {
        resize(count);
        int column = columns - encoding.terms().size();
        Arrays.fill(cells, 0, column * count, 1);
        for (Term term : encoding.terms()) {
            term.of(table.values(term.column()), from, count, cells, column++ * stride);
        }
    }

    /** Sets each column to the rows of {@code inputs} times that output's parameters. */
    void predict(Block inputs, double[] parameters) {
        resize(inputs.rows);
        Arrays.fill(cells, 0);
        for (int k = 0; k < columns; k++) {
            for (int j = 0; j < inputs.columns; j++) {
                addMultiple(k * stride, inputs.cells, j * inputs.stride, parameters[k * inputs.columns + j]);
            }
        }
    }

    private void addMultiple(int to, double[] source, int from, double factor) {
        for (int row = 0; row < rows; row += LANES) {
            load(source, from + row).mul(factor).add(load(cells, to + row)).intoArray(cells, to + row);
        }
    }

    /** Becomes {@code source} with each row multiplied by its weight, which is the first column of {@code weights}. */
    void weigh(Block source, Block weights) {
        rows = source.rows;
        for (int j = 0; j < columns; j++) {
            multiply(j * stride, source.cells, weights.cells);
        }
    }

    private void multiply(int start, double[] source, double[] weights) {
        for (int row = 0; row < rows; row += LANES) {
            load(source, start + row).mul(load(weights, row)).intoArray(cells, start + row);
        }
    }

    /** Adds the product of each of these columns with each of the other's to {@code totals}, column by column. */
    void addProducts(Block other, double[] totals, int start) {
        add(other, totals, start, false);
    }

    /** As {@link #addProducts}, for a symmetric result, of which only the lower triangle is kept. */
    void addTriangle(Block other, double[] totals, int start) {
        add(other, totals, start, true);
    }

    private void add(Block other, double[] totals, int start, boolean triangle) {
        for (int i = 0; i < columns; i += 2) {
            int end = triangle ? Math.min(i + 2, columns) : other.columns;
            for (int j = 0; j < end; j += 4) {
                tile(i, other, j);
                for (int a = i; a < Math.min(i + 2, columns); a++) {
                    int line = start + (triangle ? Shape.triangle(a) : a * other.columns);
                    for (int b = j; b < Math.min(j + 4, triangle ? a + 1 : end); b++) {
                        totals[line + b] += fold(4 * (a - i) + b - j);
                    }
                }
            }
        }
    }

    /** Two columns by four, in registers. Columns past the last repeat it. */
    private void tile(int i, Block other, int j) {
        double[] left = cells;
        double[] right = other.cells;
        int a0 = i * stride;
        int a1 = Math.min(i + 1, columns - 1) * stride;
        int b0 = j * other.stride;
        int b1 = Math.min(j + 1, other.columns - 1) * other.stride;
        int b2 = Math.min(j + 2, other.columns - 1) * other.stride;
        int b3 = Math.min(j + 3, other.columns - 1) * other.stride;
        DoubleVector u0 = DoubleVector.zero(SPECIES);
        DoubleVector u1 = u0;
        DoubleVector u2 = u0;
        DoubleVector u3 = u0;
        DoubleVector v0 = u0;
        DoubleVector v1 = u0;
        DoubleVector v2 = u0;
        DoubleVector v3 = u0;
        for (int row = 0; row < rows; row += LANES) {
            DoubleVector u = load(left, a0 + row);
            DoubleVector v = load(left, a1 + row);
            DoubleVector x = load(right, b0 + row);
            u0 = u0.add(u.mul(x));
            v0 = v0.add(v.mul(x));
            x = load(right, b1 + row);
            u1 = u1.add(u.mul(x));
            v1 = v1.add(v.mul(x));
            x = load(right, b2 + row);
            u2 = u2.add(u.mul(x));
            v2 = v2.add(v.mul(x));
            x = load(right, b3 + row);
            u3 = u3.add(u.mul(x));
            v3 = v3.add(v.mul(x));
        }
        u0.intoArray(lanes, 0);
        u1.intoArray(lanes, LANES);
        u2.intoArray(lanes, 2 * LANES);
        u3.intoArray(lanes, 3 * LANES);
        v0.intoArray(lanes, 4 * LANES);
        v1.intoArray(lanes, 5 * LANES);
        v2.intoArray(lanes, 6 * LANES);
        v3.intoArray(lanes, 7 * LANES);
    }

    /** {@code reduceLanes} may add in another order once compiled, and two runs must give the same bits. */
    private double fold(int product) {
        double sum = 0;
        for (int lane = 0; lane < LANES; lane++) {
            sum += lanes[product * LANES + lane];
        }
        return sum;
    }

    private static int padded(int rows) {
        return Math.ceilDiv(rows, LANES) * LANES;
    }

    private static DoubleVector load(double[] array, int at) {
        return DoubleVector.fromArray(SPECIES, array, at);
    }
}
