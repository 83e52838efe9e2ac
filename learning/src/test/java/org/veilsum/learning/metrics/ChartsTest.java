package org.veilsum.learning.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.veilsum.learning.metrics.Charts.RocPoint;
import org.veilsum.learning.stats.Interval;

class ChartsTest {
    private static final Histogram HISTOGRAM = Histogram.around(0.5, Histogram.MOST_BINS);

    /** The AUC of two normal classes one deviation apart. */
    private static final double TRUE_AUC = 0.76025;

    private static double[] totals(Random random, int rows) {
        double[] labels = random.ints(rows, 0, 2).asDoubleStream().toArray();
        double[][] predictions = new double[rows][];
        for (int row = 0; row < rows; row++) {
            double p = 1 / (1 + Math.exp(-(random.nextGaussian() + labels[row] - 0.5)));
            predictions[row] = new double[] {1 - p, p};
        }
        return HISTOGRAM.totals(predictions, labels);
    }

    @Test
    void theIntervalHoldsTheTrueAucNineteenTimesInTwenty() {
        var random = new Random(1);
        int held = 0;
        for (int trial = 0; trial < 1000; trial++) {
            Interval interval = HISTOGRAM
                    .scores(totals(random, 200))
                    .all()
                    .getLast()
                    .interval()
                    .orElseThrow();
            held += interval.low() < TRUE_AUC && TRUE_AUC < interval.high() ? 1 : 0;
        }
        assertThat(held).isBetween(930, 970);
    }

    @Test
    void aCalibratedModelLiesOnTheDiagonalAndTheChartsAgreeWithTheScores() {
        double[] totals = totals(new Random(1), 100_000);
        Charts charts = HISTOGRAM.charts(totals);
        assertThat(charts.calibration())
                .filteredOn(bin -> bin.rows() > 400)
                .hasSizeGreaterThan(10)
                .allSatisfy(bin -> assertThat(bin.observed()).isCloseTo(bin.predicted(), within(0.03)));
        assertThat(charts.roc()).startsWith(new RocPoint(1, 0, 0)).endsWith(new RocPoint(0, 1, 1));
        assertThat(HISTOGRAM.scores(totals).get("accuracy"))
                .hasValue((charts.confusion().get(0).get(0)
                                + charts.confusion().get(1).get(1))
                        / 1e5);
    }

    @Test
    void everyPointStandsForTenRows() {
        assertThat(HISTOGRAM.charts(totals(new Random(1), 45)).calibration())
                .hasSizeBetween(2, 4)
                .allMatch(bin -> bin.rows() >= 10);
        assertThat(HISTOGRAM.charts(totals(new Random(1), 9)))
                .returns(List.of(), Charts::roc)
                .returns(List.of(), Charts::calibration);
    }

    @Test
    void concordanceCountsWhatComparingEveryPairDoes() {
        var random = new Random(1);
        double[] times = random.ints(300, 0, 20).asDoubleStream().toArray();
        double[] events = random.ints(300, 0, 2).asDoubleStream().toArray();
        double[][] risks =
                random.ints(300, -5, 5).mapToObj(risk -> new double[] {risk}).toArray(double[][]::new);
        double pairs = 0;
        double concordant = 0;
        for (int i = 0; i < 300; i++) {
            for (int j = 0; j < 300; j++) {
                if (events[i] == 1 && (times[j] > times[i] || (times[j] == times[i] && events[j] == 0))) {
                    pairs++;
                    concordant += (1 + Math.signum(risks[i][0] - risks[j][0])) / 2;
                }
            }
        }
        assertThat(new Concordance(times).totals(risks, events)).containsExactly(300, pairs, concordant);
    }
}
