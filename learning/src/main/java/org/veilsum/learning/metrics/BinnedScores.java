package org.veilsum.learning.metrics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.veilsum.learning.metrics.Charts.CalibrationBin;
import org.veilsum.learning.metrics.Charts.RocPoint;
import org.veilsum.learning.stats.Interval;
import org.veilsum.learning.stats.Merging;

/** The totals of a {@link Histogram}, read as curves and as the uncertainty of the AUC. */
record BinnedScores(double[] edges, double[] negative, double[] positive) {
    /** A point of a curve stands for at least this many rows. */
    private static final int LEAST_ROWS = 10;

    static BinnedScores of(double[] edges, double[] totals) {
        int bins = edges.length + 1;
        return new BinnedScores(edges, Arrays.copyOf(totals, bins), Arrays.copyOfRange(totals, bins, 2 * bins));
    }

    /** DeLong's interval, made on the logit scale so that it stays between 0 and 1. None where the AUC is at an end. */
    Optional<Interval> aucInterval(double auc) {
        double error = Math.sqrt(placementVariance(positive, negative) + placementVariance(negative, positive));
        if (!(auc > 0 && auc < 1 && error > 0 && Double.isFinite(error))) {
            return Optional.empty();
        }
        return Optional.of(Interval.around(StrictMath.log(auc / (1 - auc)), error / (auc * (1 - auc)))
                .map(logit -> 1 / (1 + StrictMath.exp(-logit))));
    }

    /** The variance of the mean, over one class, of the share of the other class that a row is above. */
    private static double placementVariance(double[] own, double[] other) {
        double rows = sum(own, 0, own.length);
        double[] placements = new double[own.length];
        Arrays.setAll(placements, bin -> (sum(other, 0, bin) + other[bin] / 2) / sum(other, 0, other.length));
        double mean = 0;
        for (int bin = 0; bin < own.length; bin++) {
            mean += own[bin] * placements[bin] / rows;
        }
        double squares = 0;
        for (int bin = 0; bin < own.length; bin++) {
            squares += own[bin] * (placements[bin] - mean) * (placements[bin] - mean);
        }
        return squares / (rows * (rows - 1));
    }

    /** Rows in the bins from {@code called} on are predicted positive. */
    Charts charts(int called) {
        int bins = negative.length;
        List<Merging.Run> runs = Merging.runs(bins, (from, to) -> rows(from, to) >= LEAST_ROWS);
        List<RocPoint> roc = new ArrayList<>();
        if (!runs.isEmpty() && sum(negative, 0, bins) > 0 && sum(positive, 0, bins) > 0) {
            roc.add(rocPoint(bins));
            runs.reversed().forEach(run -> roc.add(rocPoint(run.from())));
        }
        List<List<Long>> confusion = List.of(negative, positive).stream()
                .map(counts -> List.of(Math.round(sum(counts, 0, called)), Math.round(sum(counts, called, bins))))
                .toList();
        return new Charts(roc, runs.stream().map(this::calibration).toList(), confusion);
    }

    private RocPoint rocPoint(int from) {
        int bins = negative.length;
        return new RocPoint(
                low(from),
                sum(negative, from, bins) / sum(negative, 0, bins),
                sum(positive, from, bins) / sum(positive, 0, bins));
    }

    /** A sum of the predictions themselves would be one row's own, in a bin that holds one. */
    private CalibrationBin calibration(Merging.Run run) {
        double rows = rows(run.from(), run.to());
        double predicted = IntStream.range(run.from(), run.to())
                .mapToDouble(bin -> rows(bin, bin + 1) * (low(bin) + low(bin + 1)) / 2)
                .sum();
        return new CalibrationBin(
                low(run.from()),
                low(run.to()),
                Math.round(rows),
                predicted / rows,
                sum(positive, run.from(), run.to()) / rows);
    }

    private double low(int bin) {
        return bin == 0 ? 0 : bin > edges.length ? 1 : edges[bin - 1];
    }

    private double rows(int from, int to) {
        return sum(negative, from, to) + sum(positive, from, to);
    }

    private static double sum(double[] counts, int from, int to) {
        return Arrays.stream(counts, from, to).sum();
    }
}
