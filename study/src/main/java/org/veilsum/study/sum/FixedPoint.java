package org.veilsum.study.sum;

import org.veilsum.protocol.Sum;

/** The loops between floats and slots. They are written so that the compiler turns them into vector code. */
final class FixedPoint {
    /** Adding this rounds a double below 2^31 to an integer, ties to even, and leaves it in the low bits. */
    private static final double ROUNDER = 0x1.8p52;

    private FixedPoint() {}

    /** The largest magnitude, which is NaN or infinite if any value is. */
    static float largest(float[] values, int from, int to) {
        float largest = 0;
        for (int i = from; i < to; i++) {
            largest = Math.max(largest, Math.abs(values[i]));
        }
        return largest;
    }

    static void round(float[] values, int from, int to, double factor, int[] slots) {
        for (int i = from; i < to; i++) {
            slots[i] = (int) Double.doubleToRawLongBits(values[i] * factor + ROUNDER);
        }
    }

    static void restore(int[] slots, int from, int to, double factor, float[] values) {
        for (int i = from; i < to; i++) {
            values[i] = (float) (slots[i] * factor);
        }
        // Rounding at each site can carry a mean of the very largest floats just beyond them.
        if (factor * Sum.LIMIT > Float.MAX_VALUE) {
            for (int i = from; i < to; i++) {
                values[i] = Math.clamp(values[i], -Float.MAX_VALUE, Float.MAX_VALUE);
            }
        }
    }
}
