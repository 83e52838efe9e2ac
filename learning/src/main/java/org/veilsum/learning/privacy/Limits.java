package org.veilsum.learning.privacy;

import org.veilsum.learning.model.Examples;
import org.veilsum.learning.model.Network;
import org.veilsum.learning.model.Parameter;
import org.veilsum.learning.optimise.Vectors;

/** Keeps arithmetic finite for any rows at all. One row that overflowed would spoil the other rows' sum, and so show. */
public final class Limits {
    /** In deviations from the mean. Clipping has all but silenced a row that lies further out. */
    private static final float INPUT = 100;

    private static final double GAIN = 1e20;

    private Limits() {}

    /** Cuts extreme inputs and targets down, in place. A target that is a class's index is left as it is. */
    public static Examples cut(Examples examples, boolean regression) {
        for (float[] row : examples.inputs()) {
            cut(row);
        }
        if (regression) {
            cut(examples.targets());
        }
        return examples;
    }

    /** Whether no row that was {@link #cut} can overflow on its way through these weights and back. */
    public static boolean safe(Network network, float[] weights) {
        double gain = 1;
        for (Parameter parameter : network.parameters()) {
            double squares = 0;
            for (int j = parameter.offset(); j < parameter.end(); j++) {
                squares += (double) weights[j] * weights[j];
            }
            gain *= 1 + squares;
        }
        return gain < GAIN;
    }

    /** The vector, shortened to at most {@code bound}; zero if it is not finite. */
    public static double[] clip(float[] vector, double bound) {
        double length = Math.sqrt(Vectors.dot(vector, vector));
        double[] clipped = new double[vector.length];
        for (int j = 0; Double.isFinite(length) && j < clipped.length; j++) {
            clipped[j] = vector[j] * Math.min(1, bound / length);
        }
        return clipped;
    }

    private static void cut(float[] values) {
        for (int i = 0; i < values.length; i++) {
            values[i] = Math.clamp(values[i], -INPUT, INPUT);
        }
    }
}
