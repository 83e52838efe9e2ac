package org.veilsum.learning.stats;

import java.util.stream.IntStream;
import org.veilsum.learning.features.Encoding;
import org.veilsum.learning.table.Table;

/** Least squares and logistic regression, whose loss is a sum over rows. */
record Glm(Shape shape, Encoding encoding, Table features, double[] targets) implements Likelihood {
    private static final int ROWS_IN_A_PART = 16_384;
    private static final int MOST_PARTS = 16;

    /** The parts depend on the number of rows alone, so the order of additions does not depend on the cores. */
    @Override
    public double[] totals(double[] parameters) {
        long rows = targets.length;
        int parts = Math.clamp(rows / ROWS_IN_A_PART, 1, MOST_PARTS);
        double[] totals = new double[shape.length()];
        IntStream.range(0, parts)
                .parallel()
                .mapToObj(i -> part(parameters, (int) (rows * i / parts), (int) (rows * (i + 1) / parts)))
                .forEachOrdered(part -> Algebra.add(totals, 1, part));
        return totals;
    }

    private double[] part(double[] parameters, int from, int to) {
        int capacity = Block.capacity(shape.width(), to - from);
        var inputs = new Block(shape.width(), capacity);
        var fitted = new Block(shape.outputs(), capacity);
        var residuals = new Block(shape.outputs(), capacity);
        var weights = new Block(1, capacity);
        var weighted = new Block(shape.curvature() ? shape.width() : 0, capacity);
        boolean squares = shape.family() == Shape.Family.LEAST_SQUARES;
        double[] totals = new double[shape.length()];
        for (int start = from; start < to; start += capacity) {
            int count = Math.min(capacity, to - start);
            inputs.encode(encoding, features, start, count);
            fitted.predict(inputs, parameters);
            residuals.resize(count);
            totals[0] += squares ? squares(fitted, residuals, start, count) : classes(fitted, residuals, start, count);
            residuals.addProducts(inputs, totals, 1);
            if (shape.curvature() && squares) {
                inputs.addTriangle(inputs, totals, shape.block(0, 0));
            } else if (shape.curvature()) {
                for (int k = 0; k < shape.outputs(); k++) {
                    for (int l = 0; l <= k; l++) {
                        covariance(fitted, k, l, weights, count);
                        weighted.weigh(inputs, weights);
                        weighted.addTriangle(inputs, totals, shape.block(k, l));
                    }
                }
            }
        }
        return totals;
    }

    private double squares(Block fitted, Block residuals, int start, int count) {
        double loss = 0;
        for (int row = 0; row < count; row++) {
            double residual = fitted.cells[row] - targets[start + row];
            residuals.cells[row] = residual;
            loss += residual * residual / 2;
        }
        return loss;
    }

    /** Turns log odds against the first class into probabilities. */
    private double classes(Block fitted, Block residuals, int start, int count) {
        double[] cells = fitted.cells;
        int stride = fitted.stride;
        double loss = 0;
        for (int row = 0; row < count; row++) {
            int own = row + ((int) targets[start + row] - 1) * stride;
            double largest = 0;
            for (int at = row; at < cells.length; at += stride) {
                largest = Math.max(largest, cells[at]);
            }
            loss += largest - (own < 0 ? 0 : cells[own]);
            double sum = Math.exp(-largest);
            for (int at = row; at < cells.length; at += stride) {
                cells[at] = Math.exp(cells[at] - largest);
                sum += cells[at];
            }
            loss += Math.log(sum);
            for (int at = row; at < cells.length; at += stride) {
                cells[at] /= sum;
                residuals.cells[at] = cells[at] - (at == own ? 1 : 0);
            }
        }
        return loss;
    }

    /** For each row, the covariance of being in one class with being in another. */
    private static void covariance(Block probabilities, int first, int second, Block weights, int count) {
        weights.resize(count);
        double same = first == second ? 1 : 0;
        for (int row = 0; row < count; row++) {
            weights.cells[row] = probabilities.cells[first * probabilities.stride + row]
                    * (same - probabilities.cells[second * probabilities.stride + row]);
        }
    }
}
