package org.veilsum.learning.privacy;

import java.util.Optional;

/**
 * A histogram of a column by sign and power of two. One row changes one count by 1 whatever its value, so this finds
 * the bounds that a noised mean needs without anyone having to state them.
 */
public final class Octaves {
    /** Magnitudes from 2^-REACH to 2^REACH have their own bins, and the rest fall into the nearest. */
    private static final int REACH = 64;

    private static final int ZERO = 2 * REACH;
    public static final int BINS = 2 * ZERO + 1;

    /** Noise alone takes some bin of a column this many deviations up about once in a thousand studies. */
    public static final double CLEAR = 4.5;

    /** Next to a bin that is known to be in use, less is enough. */
    private static final double LIKELY = 2.5;

    private Octaves() {}

    /** Adds the cells that are not missing to the {@link #BINS} counts from {@code offset}. */
    public static void count(double[] cells, double[] counts, int offset) {
        for (double cell : cells) {
            if (!Double.isNaN(cell)) {
                // A power of two closes its bin, so that a column of 0 and 1 is bounded by just those.
                int exponent = Math.getExponent(Math.nextDown(Math.abs(cell)));
                int distance = 1 + REACH + Math.clamp(exponent, -REACH, REACH - 1);
                counts[offset + ZERO + (int) Math.signum(cell) * distance]++;
            }
        }
    }

    /** The span of the bins that stand out from noise of this deviation; empty if that is nothing, or only zero. */
    public static Optional<Bounds> bounds(double[] counts, int offset, double noise) {
        int first = BINS;
        int last = -1;
        // A column that is spread thinly may show only in several bins together.
        for (int width = 1; width <= 4 && (last < 0 || (first == ZERO && last == ZERO)); width++) {
            for (int start = 0; start + width <= BINS; start++) {
                double total = 0;
                for (int bin = start; bin < start + width; bin++) {
                    total += width > 1 && bin == ZERO ? 0 : counts[offset + bin];
                }
                if (total > CLEAR * noise * Math.sqrt(width)) {
                    first = Math.min(first, start);
                    last = Math.max(last, start + width - 1);
                }
            }
        }
        if (last < 0 || (first == ZERO && last == ZERO)) {
            return Optional.empty();
        }
        while (first > 0 && counts[offset + first - 1] > LIKELY * noise) {
            first--;
        }
        while (last < BINS - 1 && counts[offset + last + 1] > LIKELY * noise) {
            last++;
        }
        return Optional.of(new Bounds(Math.min(edge(first), edge(first) / 2), Math.max(edge(last), edge(last) / 2)));
    }

    /** The end of a bin that is further from zero. */
    private static double edge(int bin) {
        return Math.scalb((double) Integer.signum(bin - ZERO), Math.abs(bin - ZERO) - REACH);
    }
}
