package org.veilsum.learning.privacy;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.veilsum.learning.features.Moments;

/** Public bounds on a column. They give two totals to which a row adds from -1 to 1, and moments from those totals. */
public record Bounds(double low, double high) {
    /** A normal column's standard deviation over its mean absolute deviation. */
    private static final double NORMAL_RATIO = 1.25;

    /** The total of the cells' places, from -1 at the low bound to 1 at the high one. */
    public double places(double[] cells) {
        return placed(cells).sum();
    }

    /** The total of the distances from a place, up to 1, each stretched to lie from -1 to 1. */
    public double distances(double[] cells, double centre) {
        return placed(cells)
                .map(place -> 2 * Math.min(1, Math.abs(place - centre)) - 1)
                .sum();
    }

    /**
     * The column's moments on its own scale.
     *
     * @param centre the mean of {@link #places}
     * @param distance the mean of {@link #distances}, which noise disturbs far less than a mean of squares
     * @param noise the deviation of that mean's noise; a smaller spread cannot be told from none
     */
    public Moments moments(double centre, double distance, double noise) {
        double spread = Math.min(1, Math.max((distance + 1) / 2, noise));
        return new Moments(low + (centre + 1) * half(), NORMAL_RATIO * spread * half());
    }

    private DoubleStream placed(double[] cells) {
        return Arrays.stream(cells)
                .filter(cell -> !Double.isNaN(cell))
                .map(cell -> Math.clamp((cell - low) / half() - 1, -1, 1));
    }

    private double half() {
        return (high - low) / 2;
    }
}
