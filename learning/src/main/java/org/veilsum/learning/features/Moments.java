package org.veilsum.learning.features;

/**
 * A column's pooled mean and sample deviation. They take two sums, the second of squares around the mean from the
 * first: one sum of raw squares would lose the deviation of a column whose values are large and close together.
 */
public record Moments(double mean, double deviation) {
    public static Moments of(long rows, double mean, double squares) {
        return new Moments(mean, Math.sqrt(squares / (rows - 1)));
    }

    /** Whether the deviation is no more than the rounding of the mean. */
    public boolean constant() {
        return deviation <= 16 * Math.ulp(mean);
    }

    /** The sum of the cells that are not missing. */
    public static double sum(double[] cells) {
        return total(cells, 0, false);
    }

    public static double squares(double[] cells, double mean) {
        return total(cells, mean, true);
    }

    /** Carries each addition's rounding error along (Knuth's two-sum), so that it does not grow with the rows. */
    private static double total(double[] cells, double centre, boolean squared) {
        double sum = 0;
        double error = 0;
        for (double cell : cells) {
            if (!Double.isNaN(cell)) {
                double term = squared ? (cell - centre) * (cell - centre) : cell;
                double next = sum + term;
                double added = next - sum;
                error += (sum - (next - added)) + (term - added);
                sum = next;
            }
        }
        return sum + error;
    }
}
