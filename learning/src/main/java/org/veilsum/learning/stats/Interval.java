package org.veilsum.learning.stats;

import java.util.function.DoubleUnaryOperator;

/** A 95% confidence interval. */
public record Interval(double low, double high) {
    /** The standard normal distribution's 97.5th percentile. */
    private static final double Z = 1.959963984540054;

    /** For an estimate that is normally distributed. */
    public static Interval around(double estimate, double error) {
        return new Interval(estimate - Z * error, estimate + Z * error);
    }

    /** The interval on another scale, which may run either way. */
    public Interval map(DoubleUnaryOperator scale) {
        double first = scale.applyAsDouble(low);
        double second = scale.applyAsDouble(high);
        return new Interval(Math.min(first, second), Math.max(first, second));
    }
}
