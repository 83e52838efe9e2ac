package org.veilsum.learning.metrics;

import java.util.Arrays;
import java.util.List;
import org.veilsum.learning.metrics.Scores.Score;

/**
 * Counts of negative rows, and then of positive rows, in coarse bins of the predicted probability.
 *
 * @param edges the upper ends of all bins but the last, ascending; one is 0.5, so accuracy is exact
 */
public record Histogram(double[] edges) implements Tally {
    /** Finer bins would start to single out rows. */
    public static final int MOST_BINS = 20;

    private static final double REACH = 5;
    private static final double STRETCH = 2.5;

    /**
     * Bins that are narrowest at the share of positive rows, where the two classes' scores overlap. Bins of equal width
     * would put nearly every row of a rare outcome in the first, and its AUC near 0.5.
     */
    public static Histogram around(double prevalence, int bins) {
        double centre = StrictMath.log(prevalence / (1 - prevalence));
        double[] logOdds = new double[bins - 1];
        int nearest = 0;
        for (int i = 0; i < logOdds.length; i++) {
            double place = 2.0 * i / (bins - 2) - 1;
            logOdds[i] = centre + REACH * StrictMath.sinh(STRETCH * place) / StrictMath.sinh(STRETCH);
            nearest = Math.abs(logOdds[i]) < Math.abs(logOdds[nearest]) ? i : nearest;
        }
        logOdds[nearest] = 0;
        return new Histogram(
                Arrays.stream(logOdds).map(z -> 1 / (1 + StrictMath.exp(-z))).toArray());
    }

    public int bins() {
        return edges.length + 1;
    }

    @Override
    public int length() {
        return 2 * bins();
    }

    @Override
    public double[] totals(double[][] predictions, double[] labels) {
        double[] counts = new double[length()];
        for (int row = 0; row < labels.length; row++) {
            counts[((int) labels[row]) * bins() + bin(predictions[row][1])]++;
        }
        return counts;
    }

    @Override
    public Scores scores(double[] totals) {
        double negatives = 0;
        double positives = 0;
        double ordered = 0;
        double correct = 0;
        for (int bin = 0; bin < bins(); bin++) {
            double negative = totals[bin];
            double positive = totals[bins() + bin];
            ordered += positive * negatives;
            correct += bin <= bin(0.5) ? negative : positive;
            negatives += negative;
            positives += positive;
        }
        double auc = (ordered + orderedWithinBins(totals)) / (negatives * positives);
        return new Scores(
                Math.round(negatives + positives),
                List.of(
                        Score.of("accuracy", correct / (negatives + positives)),
                        Score.of("auc", auc)
                                .within(BinnedScores.of(edges, totals).aucInterval(auc))));
    }

    @Override
    public Charts charts(double[] totals) {
        return BinnedScores.of(edges, totals).charts(bin(0.5) + 1);
    }

    /**
     * How many pairs of a negative and a positive row that share a bin are in the right order. Half of them is too few,
     * because positives lean towards a bin's top just as they do towards the next bin. If each class's density is
     * straight across neighbouring bins, the excess is a twelfth of that among pairs in neighbouring bins.
     */
    private double orderedWithinBins(double[] totals) {
        double pairs = 0;
        double lean = 0;
        for (int bin = 0; bin < bins(); bin++) {
            pairs += totals[bin] * totals[bins() + bin];
            if (bin > 0) {
                lean += totals[bin - 1] * totals[bins() + bin] - totals[bin] * totals[bins() + bin - 1];
            }
        }
        return Math.max(0, Math.min(pairs, pairs / 2 + lean / 12));
    }

    private int bin(double probability) {
        int found = Arrays.binarySearch(edges, probability);
        return found < 0 ? -found - 1 : found;
    }
}
