package org.veilsum.learning.stats;

import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.special.Erf;

/**
 * How sure an estimate is.
 *
 * @param p two-sided, against a true value of zero
 */
public record Wald(double error, Interval interval, double p) {
    /** Turns an estimate and its standard error into a test. */
    public interface Test {
        Wald of(double estimate, double error);
    }

    public static Wald normal(double estimate, double error) {
        return new Wald(error, Interval.around(estimate, error), Erf.erfc(Math.abs(estimate / error) / Math.sqrt(2)));
    }

    /** For least squares, whose variance is itself estimated. */
    public static Test student(long degreesOfFreedom) {
        var t = new TDistribution(null, (double) degreesOfFreedom, 1e-13);
        double reach = t.inverseCumulativeProbability(0.975);
        return (estimate, error) -> new Wald(
                error,
                new Interval(estimate - reach * error, estimate + reach * error),
                2 * t.cumulativeProbability(-Math.abs(estimate / error)));
    }
}
