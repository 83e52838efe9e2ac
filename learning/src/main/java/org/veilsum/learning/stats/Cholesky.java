package org.veilsum.learning.stats;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The factor of a Hessian, without the parameters that earlier ones account for. It keeps the study's order where a
 * library's would pivot, so that of two equal columns it is always the later that goes.
 */
public final class Cholesky {
    /** The lower triangle, with a column of zeros for each parameter that was dropped. */
    private final double[][] factor;

    /**
     * Factors in place.
     *
     * @param lower row i has i + 1 entries
     * @param floor for each parameter, the pivot at or below which it is dropped
     */
    Cholesky(double[][] lower, IntToDoubleFunction floor) {
        factor = lower;
        for (int i = 0; i < lower.length; i++) {
            double least = floor.applyAsDouble(i);
            forward(lower[i], i);
            double pivot = lower[i][i] - Algebra.dot(lower[i], lower[i], i);
            lower[i][i] = pivot > least ? Math.sqrt(pivot) : 0;
        }
    }

    /** The curvature along a parameter that earlier ones do not account for. */
    double pivot(int parameter) {
        return factor[parameter][parameter] * factor[parameter][parameter];
    }

    int size() {
        return factor.length;
    }

    public boolean dropped(int parameter) {
        return factor[parameter][parameter] == 0;
    }

    public int rank() {
        return (int) IntStream.range(0, factor.length).filter(i -> !dropped(i)).count();
    }

    /** The Hessian's inverse times a vector, with dropped parameters held at zero. */
    double[] solve(double[] vector) {
        double[] solution = vector.clone();
        forward(solution, solution.length);
        backward(solution, solution.length);
        return solution;
    }

    /** The variance of this combination of the estimates. */
    public double variance(double[] combination) {
        double[] half = combination.clone();
        forward(half, half.length);
        return Algebra.dot(half, half);
    }

    /** The direction without curvature that a dropped parameter stands for: itself, less its fit by earlier ones. */
    public double[] flatDirection(int parameter) {
        double[] direction = new double[factor.length];
        System.arraycopy(factor[parameter], 0, direction, 0, parameter);
        backward(direction, parameter);
        direction[parameter] = -1;
        return direction;
    }

    private void forward(double[] vector, int length) {
        for (int i = 0; i < length; i++) {
            vector[i] = dropped(i) ? 0 : (vector[i] - Algebra.dot(factor[i], vector, i)) / factor[i][i];
        }
    }

    private void backward(double[] vector, int length) {
        for (int i = length - 1; i >= 0; i--) {
            vector[i] = dropped(i) ? 0 : vector[i] / factor[i][i];
            for (int j = 0; j < i; j++) {
                vector[j] -= factor[i][j] * vector[i];
            }
        }
    }
}
