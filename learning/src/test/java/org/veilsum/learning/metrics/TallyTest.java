package org.veilsum.learning.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TallyTest {
    @ParameterizedTest
    @CsvSource({"0.5, 0.5", "0.5, 3", "0.01, 1.5", "0.97, 1"})
    void twentyBinsGiveTheExactAccuracyAndNearlyTheExactAuc(double prevalence, double separation) {
        var random = new Random(1);
        double[] labels = new double[5000];
        double[][] predictions = new double[labels.length][];
        for (int row = 0; row < labels.length; row++) {
            labels[row] = random.nextDouble() < prevalence ? 1 : 0;
            double x = random.nextGaussian() + (labels[row] - 0.5) * separation;
            double p = 1 / (1 + (1 - prevalence) / prevalence * Math.exp(-separation * x));
            predictions[row] = new double[] {1 - p, p};
        }
        double[] negative = scoresOf(0, predictions, labels);
        double[] positive = scoresOf(1, predictions, labels);
        double ordered = Arrays.stream(positive)
                .map(p -> -Arrays.binarySearch(negative, p) - 1)
                .sum();
        double correct = Arrays.stream(negative).filter(p -> p <= 0.5).count()
                + Arrays.stream(positive).filter(p -> p > 0.5).count();

        var histogram = Histogram.around(prevalence, Histogram.MOST_BINS);
        Scores scores = histogram.scores(histogram.totals(predictions, labels));

        assertThat(histogram.edges()).hasSize(19).isSorted();
        assertThat(scores.get("accuracy")).hasValue(correct / labels.length);
        assertThat(scores.get("auc")).hasValueCloseTo(ordered / negative.length / positive.length, within(0.003));
    }

    private static double[] scoresOf(int label, double[][] predictions, double[] labels) {
        return IntStream.range(0, labels.length)
                .filter(row -> labels[row] == label)
                .mapToDouble(row -> predictions[row][1])
                .sorted()
                .toArray();
    }

    @Test
    void undefinedScoresHaveNoValue() {
        var histogram = Histogram.around(0.5, 10);
        Scores oneClass = histogram.scores(histogram.totals(new double[][] {{0.1, 0.9}}, new double[] {1}));
        assertThat(oneClass.all()).extracting(Scores.Score::text).containsExactly("1.000", "undefined");
        assertThat(new Confusion(3).scores(new double[9]).get("accuracy")).isEmpty();
        var residuals = new Residuals(0);
        assertThat(residuals
                        .scores(residuals.totals(new double[][] {{1}, {2}, {3}}, new double[] {0.1, 0.1, 0.1}))
                        .get("r2"))
                .isEmpty();
    }

    @Test
    void accuracyIsTheDiagonalsShare() {
        var confusion = new Confusion(3);
        double[] totals = confusion.totals(new double[][] {{1, 0, 0}, {0, 0, 1}, {0, 0, 1}}, new double[] {0, 1, 2});
        assertThat(totals).containsExactly(1, 0, 0, 0, 0, 1, 0, 0, 1);
        assertThat(confusion.scores(totals).get("accuracy")).hasValue(2.0 / 3);
    }

    @Test
    void largeLabelsKeepTheirVariance() {
        var residuals = new Residuals(1e9);
        Scores scores =
                residuals.scores(residuals.totals(new double[][] {{1e9 + 1}, {1e9 + 3}}, new double[] {1e9, 1e9 + 4}));
        assertThat(scores.get("r2")).hasValue(0.75);
        assertThat(scores.get("rmse")).hasValue(1);
    }
}
