package org.veilsum.learning.privacy;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A histogram of a column by sign and power of two. One row changes one count by 1 whatever its value, so this finds
 * the bounds that a noised mean needs without anyone having to state them.
 */
public final class Octaves {
    /** Magnitudes from 2^-REACH to 2^REACH have their own bins, and the rest fall into the nearest. */
    private static final int REACH = 64;

    private static final int ZERO = 2 * REACH;
    public static final int BINS = 2 * ZERO + 1;

    /** Noise alone gets this many deviations high, and so gives false bounds, in under one column of ten thousand. */
    public static final double CLEAR = 5.25;

    /** Enough for zero, and for the neighbour or the mirror image of a bin that is in use. */
    private static final double LIKELY = 2.5;

    private static final int WIDEST = 4;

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
        double[] heights = new double[BINS];
        Arrays.setAll(heights, bin -> bin == ZERO ? 0 : counts[offset + bin] / noise);
        var used = new BitSet();
        // A column that is spread thinly may show only in several bins together.
        for (int width = 1; width <= WIDEST && used.isEmpty(); width++) {
            used = clear(heights, width);
        }
        if (used.isEmpty()) {
            return Optional.empty();
        }
        for (int before = 0; before < used.cardinality(); ) {
            before = used.cardinality();
            for (int bin : used.stream().toArray()) {
                IntStream.of(bin - 1, bin + 1, 2 * ZERO - bin)
                        .filter(next -> next >= 0 && next < BINS && heights[next] > LIKELY)
                        .forEach(used::set);
            }
        }
        used.set(ZERO, used.get(ZERO) || counts[offset + ZERO] > LIKELY * noise);
        double first = edge(used.nextSetBit(0));
        double last = edge(used.length() - 1);
        return Optional.of(new Bounds(Math.min(first, first / 2), Math.max(last, last / 2)));
    }

    /** The bins of every run of this width whose total stands clear of its noise. */
    private static BitSet clear(double[] heights, int width) {
        var found = new BitSet(BINS);
        for (int start = 0; start + width <= BINS; start++) {
            if (Arrays.stream(heights, start, start + width).sum() > CLEAR * Math.sqrt(width)) {
                found.set(start, start + width);
            }
        }
        return found;
    }

    /** The end of a bin that is further from zero. */
    private static double edge(int bin) {
        return Math.scalb((double) Integer.signum(bin - ZERO), Math.abs(bin - ZERO) - REACH);
    }
}
