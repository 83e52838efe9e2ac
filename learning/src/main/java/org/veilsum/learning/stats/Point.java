package org.veilsum.learning.stats;

import java.util.Arrays;

/**
 * All sites' totals at some parameters, seen with a ridge penalty of {@code ridge / 2} times the squared weights.
 *
 * <p>With more than two classes, the weights that count are those of every class, the reference too, about their mean.
 * So the fit does not depend on which class is listed first.
 */
record Point(Shape shape, double[] parameters, double[] totals, double ridge) {
    Point penalised(double strength) {
        return new Point(shape, parameters, totals, strength);
    }

    double loss() {
        return totals[0] + Algebra.dot(parameters, pull()) / 2;
    }

    double[] gradient() {
        return Algebra.plus(Arrays.copyOfRange(totals, 1, 1 + shape.size()), 1, pull());
    }

    /** The lower triangle, row by row. */
    double[][] hessian() {
        double[][] lower = new double[shape.size()][];
        for (int i = 0; i < lower.length; i++) {
            lower[i] = new double[i + 1];
            for (int j = 0; j <= i; j++) {
                int a = i % shape.width();
                int b = j % shape.width();
                int block = shape.block(i / shape.width(), j / shape.width());
                lower[i][j] =
                        totals[block + Shape.triangle(Math.max(a, b)) + Math.min(a, b)] + (a == b ? penalty(i, j) : 0);
            }
        }
        return lower;
    }

    /** The penalty's gradient. */
    private double[] pull() {
        double[] means = new double[shape.width()];
        for (int i = 0; i < parameters.length; i++) {
            means[i % shape.width()] += shareInMean() * parameters[i];
        }
        double[] pull = new double[parameters.length];
        Arrays.setAll(pull, i -> shape.term(i) < 0 ? 0 : ridge * (parameters[i] - means[i % shape.width()]));
        return pull;
    }

    /** The penalty's second derivative for two parameters of one term. */
    private double penalty(int i, int j) {
        return shape.term(i) < 0 ? 0 : ridge * ((i == j ? 1 : 0) - shareInMean());
    }

    private double shareInMean() {
        return shape.outputs() == 1 ? 0 : 1.0 / (shape.outputs() + 1);
    }
}
