package org.veilsum.learning.stats;

import java.util.Arrays;

/**
 * Equal bins between round decimal numbers, and an open one on either side. A bin includes its upper edge.
 *
 * @param first the lowest edge, in steps
 * @param units the step, in units of ten to the {@code exponent}
 */
record Grid(long first, int steps, int units, int exponent) {
    /** The finest such grid with a step of at least {@code (high - low) / bins}. */
    static Grid covering(double low, double high, int bins) {
        double least = (high - low) / bins;
        int exponent = (int) Math.floor(StrictMath.log10(least));
        double leading = least / StrictMath.pow(10, exponent);
        int units = leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10;
        double step = units * StrictMath.pow(10, exponent);
        long first = (long) Math.floor(low / step);
        return new Grid(first, (int) ((long) Math.ceil(high / step) - first), units, exponent);
    }

    /** The same range, with each step cut into a hundred. */
    Grid hundredths() {
        return new Grid(100 * first, 100 * steps, units, exponent - 2);
    }

    /** Each is the double that its decimal is read as, so a cell that says 0.3 is not above the edge at 0.3. */
    double[] edges() {
        double power = StrictMath.pow(10, Math.abs(exponent));
        double[] edges = new double[steps + 1];
        Arrays.setAll(edges, i -> {
            double whole = (double) (first + i) * units;
            return exponent < 0 ? whole / power : whole * power;
        });
        return edges;
    }

    /** For each edge, how many cells are above the one before and not above it. Missing cells are not counted. */
    int[] count(double[] cells) {
        double[] edges = edges();
        double perUnit = steps / (edges[steps] - edges[0]);
        int[] counts = new int[steps + 1];
        for (double cell : cells) {
            if (cell <= edges[steps]) {
                int bin = Math.clamp((long) ((cell - edges[0]) * perUnit + 1), 0, steps);
                while (cell > edges[bin]) {
                    bin++;
                }
                while (bin > 0 && cell <= edges[bin - 1]) {
                    bin--;
                }
                counts[bin]++;
            }
        }
        return counts;
    }
}
