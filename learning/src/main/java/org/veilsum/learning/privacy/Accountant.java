package org.veilsum.learning.privacy;

import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Renyi differential privacy. A Gaussian release of sensitivity D costs rho = D^2 / (2 sigma^2), which bounds the
 * divergence of each order alpha by alpha * rho, and costs add up. Results have the same bits on every CPU.
 */
public final class Accountant {
    /** From just above 1, for an epsilon in the millions, to 10^7 for a tiny one, and the small whole numbers. */
    private static final double[] ORDERS = DoubleStream.concat(
                    DoubleStream.iterate(1e-4, above -> above < 1e7, above -> above * 1.03)
                            .map(above -> 1 + above),
                    IntStream.rangeClosed(2, 64).asDoubleStream())
            .toArray();

    private Accountant() {}

    /** The epsilon of releases that together cost rho. */
    public static double epsilon(double rho, double delta) {
        return epsilon(order -> order * rho, delta);
    }

    /** The epsilon of releases whose divergence at each order is at most the curve's value. */
    public static double epsilon(DoubleUnaryOperator curve, double delta) {
        double least = Double.POSITIVE_INFINITY;
        for (double order : ORDERS) {
            least = Math.min(least, curve.applyAsDouble(order) + conversion(order, delta));
        }
        return Math.max(0, least);
    }

    /** The most that releases may cost within this budget. */
    public static double rho(double epsilon, double delta) {
        double most = 0;
        for (double order : ORDERS) {
            most = Math.max(most, (epsilon - conversion(order, delta)) / order);
        }
        return most;
    }

    /** What turns a divergence into an epsilon (Canonne, Kamath and Steinke). */
    private static double conversion(double order, double delta) {
        return StrictMath.log1p(-1 / order) - StrictMath.log(order * delta) / (order - 1);
    }
}
