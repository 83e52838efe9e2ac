package org.veilsum.learning.metrics;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.veilsum.learning.metrics.Scores.Score;

/**
 * Harrell's C: the number of rows, of pairs in which one row is known to have had its event first, and of those in which
 * it had the higher risk, a tie counting half. Pairs are within a site, as the model's risk sets are.
 *
 * @param times those of this site's rows
 */
public record Concordance(double[] times) implements Tally {
    @Override
    public int length() {
        return 3;
    }

    /** Takes rows latest first into a Fenwick tree of their risks. A row censored at an event's time outlived it. */
    @Override
    public double[] totals(double[][] predictions, double[] events) {
        double[] risks = Arrays.stream(predictions)
                .mapToDouble(row -> row[0] + 0.0)
                .sorted()
                .toArray();
        int[] ranks = new int[risks.length];
        Arrays.setAll(ranks, row -> Arrays.binarySearch(risks, predictions[row][0] + 0.0));
        List<Integer> order = IntStream.range(0, events.length)
                .boxed()
                .sorted(Comparator.<Integer>comparingDouble(row -> 0.0 - times[row])
                        .thenComparingDouble(row -> events[row]))
                .toList();
        int[] tree = new int[risks.length + 1];
        int later = 0;
        double pairs = 0;
        double concordant = 0;
        for (int row : order) {
            if (events[row] > 0) {
                for (; times[order.get(later)] > times[row] || events[order.get(later)] == 0; later++) {
                    for (int at = ranks[order.get(later)] + 1; at < tree.length; at += at & -at) {
                        tree[at]++;
                    }
                }
                pairs += later;
                concordant += (below(tree, ranks[row]) + below(tree, ranks[row] + 1)) / 2.0;
            }
        }
        return new double[] {events.length, pairs, concordant};
    }

    private static long below(int[] tree, int rank) {
        long count = 0;
        for (int at = rank; at > 0; at -= at & -at) {
            count += tree[at];
        }
        return count;
    }

    @Override
    public Scores scores(double[] totals) {
        return new Scores(Math.round(totals[0]), List.of(Score.of("c_index", totals[2] / totals[1])));
    }
}
