package org.veilsum.learning.metrics;

import java.util.List;

/**
 * What can be drawn from the totals behind some {@link Scores}. Each list is empty where it does not apply.
 *
 * @param roc from (0, 0) to (1, 1)
 * @param calibration from the lowest predictions to the highest
 * @param confusion rows by true class and, within that, by predicted class, in the study's order
 */
public record Charts(List<RocPoint> roc, List<CalibrationBin> calibration, List<List<Long>> confusion) {
    public static final Charts NONE = new Charts(List.of(), List.of(), List.of());

    /** The rates when rows with a probability above the threshold are called positive. */
    public record RocPoint(double threshold, double falsePositiveRate, double truePositiveRate) {}

    /**
     * The rows with a probability above {@code low} and at most {@code high}.
     *
     * @param predicted their mean probability, taking each at the middle of its bin in the histogram
     * @param observed the share of them that are positive
     */
    public record CalibrationBin(double low, double high, long rows, double predicted, double observed) {}
}
