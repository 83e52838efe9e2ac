package org.veilsum.learning.stats;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.veilsum.learning.features.Moments;

/**
 * A column's pooled quartiles from two sums of counts. The first has a few wide bins near the mean. The second divides
 * only the bins that hold a quartile, and only as far as their rows allow. Neither shows the tails.
 */
public final class Quartiles {
    /** With fewer rows, bins that hide them would be too wide to say anything. */
    public static final int LEAST_ROWS = 40;

    /** No quartile is further than this many deviations from the mean (Cantelli's inequality). */
    private static final double REACH = 1.75;

    private static final int ROWS_IN_A_WIDE_BIN = 25;
    private static final int MOST_WIDE_BINS = 12;
    private static final int ROWS_IN_A_NARROW_BIN = 10;
    private static final int[] PARTS = {1, 2, 4, 5, 10, 20, 25};
    private static final int FINEST = 100;

    /** The quartile is above {@code low} and at most {@code high}; {@code value} is interpolated between them. */
    public record Quartile(double value, double low, double high) {}

    /** One site's counts in the finest bins, from which it takes its part of both sums. They never leave it. */
    public static final class Own {
        private final int[] counts;
        private final boolean fractions;

        private Own(int[] counts, boolean fractions) {
            this.counts = counts;
            this.fractions = fractions;
        }

        private long upTo(int edge) {
            return Arrays.stream(counts, 0, edge + 1).sum();
        }
    }

    private final Grid grid;
    private final long rows;
    private final long zeros;

    /** For a column that is not constant, with this many cells that are not missing, of which {@code zeros} are 0. */
    public Quartiles(Moments moments, long rows, long zeros) {
        double reach = REACH * moments.deviation();
        int bins = Math.clamp(rows / ROWS_IN_A_WIDE_BIN, 2, MOST_WIDE_BINS);
        grid = Grid.covering(moments.mean() - reach, moments.mean() + reach, bins);
        this.rows = rows;
        this.zeros = zeros;
    }

    public Own count(double[] cells) {
        return new Own(grid.hundredths().count(cells), Arrays.stream(cells).anyMatch(cell -> cell > Math.floor(cell)));
    }

    public int wideLength() {
        return grid.steps() + 1;
    }

    /** Whether the site has any fractions, and then its rows up to each edge but the lowest. */
    public long[] wide(Own own) {
        long[] counts = new long[wideLength()];
        Arrays.setAll(counts, edge -> edge > 0 ? own.upTo(FINEST * edge) : own.fractions ? 1 : 0);
        return counts;
    }

    /** What the sum of the sites' {@link #wide} counts leaves to be counted. */
    public Narrowing narrow(long[] wide) {
        return new Narrowing(wide);
    }

    /** The second sum. */
    public final class Narrowing {
        private final long[] wide;

        /** Edges of the finest grid, ascending. */
        private final int[] asked;

        private Narrowing(long[] wide) {
            this.wide = wide;
            asked = IntStream.rangeClosed(1, 3)
                    .map(this::wideBin)
                    .distinct()
                    .flatMap(bin ->
                            IntStream.range(0, parts(bin)).map(i -> FINEST * (bin - 1) + i * FINEST / parts(bin)))
                    .toArray();
        }

        private int wideBin(int quarter) {
            return IntStream.range(1, wide.length)
                    .filter(edge -> 4 * wide[edge] >= quarter * rows)
                    .findFirst()
                    .orElse(grid.steps());
        }

        private int parts(int bin) {
            long held = wide[bin] - (bin == 1 ? 0 : wide[bin - 1]);
            return IntStream.of(PARTS)
                    .filter(parts -> held >= (long) parts * ROWS_IN_A_NARROW_BIN)
                    .max()
                    .orElse(1);
        }

        public int length() {
            return asked.length;
        }

        /** The site's rows up to each edge that is asked for. */
        public long[] counts(Own own) {
            return IntStream.of(asked).mapToLong(edge -> own.upTo(edge)).toArray();
        }

        /** The three quartiles, from the sum of the sites' {@link #counts}. */
        public List<Quartile> quartiles(long[] narrow) {
            double[] edges = grid.hundredths().edges();
            List<Quartile> quartiles = new ArrayList<>();
            for (int quarter = 1; quarter <= 3; quarter++) {
                int bin = wideBin(quarter);
                int first = Arrays.binarySearch(asked, FINEST * (bin - 1));
                long[] upTo = LongStream.concat(
                                Arrays.stream(narrow, first, first + parts(bin)), LongStream.of(wide[bin]))
                        .toArray();
                double rank = quarter * (double) rows / 4;
                int part = 0;
                while (part + 2 < upTo.length && upTo[part + 1] < rank) {
                    part++;
                }
                int edge = asked[first + part];
                quartiles.add(within(edges[edge], edges[edge + FINEST / parts(bin)], upTo[part], upTo[part + 1], rank));
            }
            return quartiles;
        }

        private Quartile within(double low, double high, long below, long upTo, double rank) {
            // Zero is always an edge, and is often the value of many rows.
            long between = upTo - below - (high == 0 ? zeros : 0);
            double value = rank - below >= between ? high : low + (high - low) * (rank - below) / between;
            return new Quartile(wide[0] > 0 ? value : Math.min(Math.ceil(value), Math.floor(high)), low, high);
        }
    }
}
