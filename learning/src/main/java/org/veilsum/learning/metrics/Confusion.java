package org.veilsum.learning.metrics;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.veilsum.learning.metrics.Scores.Score;

/** Counts of rows by true class and, within that, by predicted class. */
public record Confusion(int classes) implements Tally {
    /** The most probable class; the first of equals. */
    public static int likeliest(double[] probabilities) {
        int best = 0;
        for (int i = 1; i < probabilities.length; i++) {
            best = probabilities[i] > probabilities[best] ? i : best;
        }
        return best;
    }

    @Override
    public int length() {
        return classes * classes;
    }

    @Override
    public double[] totals(double[][] predictions, double[] labels) {
        double[] counts = new double[length()];
        for (int row = 0; row < labels.length; row++) {
            counts[((int) labels[row]) * classes + likeliest(predictions[row])]++;
        }
        return counts;
    }

    @Override
    public Scores scores(double[] totals) {
        double rows = 0;
        double correct = 0;
        for (int cell = 0; cell < totals.length; cell++) {
            rows += totals[cell];
            correct += cell % (classes + 1) == 0 ? totals[cell] : 0;
        }
        return new Scores(Math.round(rows), List.of(Score.of("accuracy", correct / rows)));
    }

    @Override
    public Charts charts(double[] totals) {
        List<List<Long>> rows = IntStream.range(0, classes)
                .mapToObj(row -> Arrays.stream(totals, row * classes, (row + 1) * classes)
                        .mapToObj(Math::round)
                        .toList())
                .toList();
        return new Charts(List.of(), List.of(), rows);
    }
}
