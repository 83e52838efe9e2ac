package org.veilsum.study.sum;

import org.veilsum.protocol.Quorum;
import org.veilsum.protocol.Sum;

/**
 * Agrees on a power-of-two scale for each tensor, before anything is uploaded. Magnitudes fall into bands; each site
 * marks the band of its largest value, and the sum of the marks gives the highest band in use without naming anyone.
 *
 * <p>A value that is weighted by its site's share is rounded to 2^-28 of the top of the band. With n sites the errors
 * add up to n/2 such steps, so the bands are narrow enough to keep that below 2^-21 of the largest magnitude.
 */
final class Scales {
    private static final int PRECISION = Sum.BITS - 2;
    /** Every nonzero float is at least 2^LOWEST, and below 2^(LOWEST + SPAN). */
    private static final int LOWEST = Float.MIN_EXPONENT - 23;

    private static final int SPAN = Float.MAX_EXPONENT + 1 - LOWEST;

    private static final int MARK_BITS = Integer.SIZE - Integer.numberOfLeadingZeros(Quorum.MAX_SITES);
    private static final int MARKS_PER_SLOT = (Sum.BITS - 1) / MARK_BITS;

    private final int bandWidth;
    private final int slotsPerTensor;

    Scales(int sites) {
        int growth = Integer.SIZE - Integer.numberOfLeadingZeros(sites - 1);
        bandWidth = Math.min(4, PRECISION - 20 - growth);
        slotsPerTensor = Math.ceilDiv(Math.ceilDiv(SPAN, bandWidth), MARKS_PER_SLOT);
    }

    int slots(int tensors) {
        return Math.multiplyExact(tensors, slotsPerTensor);
    }

    void mark(int tensor, float largest, int[] slots) {
        if (largest > 0) {
            int band = (Math.getExponent((double) largest) - LOWEST) / bandWidth;
            slots[slots(tensor) + band / MARKS_PER_SLOT] = 1 << (band % MARKS_PER_SLOT * MARK_BITS);
        }
    }

    /** What the tensor's values are multiplied by. Scaled, they are below {@link #limit} in magnitude. */
    double scale(int tensor, int[] marks) {
        int slot = slotsPerTensor - 1;
        while (slot > 0 && marks[slots(tensor) + slot] == 0) {
            slot--;
        }
        int highestBit = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(marks[slots(tensor) + slot] | 1);
        int band = slot * MARKS_PER_SLOT + highestBit / MARK_BITS;
        return Math.scalb(1.0, PRECISION - LOWEST - (band + 1) * bandWidth);
    }

    static double limit() {
        return 1 << PRECISION;
    }
}
