package org.veilsum.learning.metrics;

/** A way to score a model from totals: the sum of the sites' totals gives the scores of their pooled rows. */
public sealed interface Tally permits Histogram, Confusion, Residuals, Concordance {
    int length();

    /**
     * One site's totals.
     *
     * @param predictions for each row, the probability of each class or the one predicted number
     */
    double[] totals(double[][] predictions, double[] labels);

    Scores scores(double[] totals);

    default Charts charts(double[] totals) {
        return Charts.NONE;
    }
}
