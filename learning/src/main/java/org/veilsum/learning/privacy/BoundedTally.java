package org.veilsum.learning.privacy;

import java.util.Arrays;
import java.util.OptionalDouble;
import org.veilsum.learning.features.Term;
import org.veilsum.learning.metrics.Confusion;
import org.veilsum.learning.metrics.Histogram;
import org.veilsum.learning.metrics.Residuals;
import org.veilsum.learning.metrics.Scores;
import org.veilsum.learning.metrics.Scores.Score;
import org.veilsum.learning.metrics.Tally;

/** A {@link Tally} in a form that one row can move only so far, and whose scores survive noise. */
public sealed interface BoundedTally {
    Tally exact();

    int length();

    /** The longest vector that one row adds to the totals. */
    double sensitivity();

    double[] totals(double[][] predictions, double[] labels);

    /** Totals that give the same scores in the {@link #exact} tally. */
    double[] restored(double[] totals);

    /** About how far noise of this deviation moves the main score, times the number of rows. */
    double error(double noise);

    /** Noise can carry a score out of its range. Raising negative counts to zero instead would bias every score. */
    default Scores scores(double[] noised) {
        Scores scores = exact().scores(restored(noised));
        return new Scores(
                Math.max(0, scores.rows()),
                scores.all().stream()
                        .map(score ->
                                new Score(score.name(), scores.rows() > 0 ? possible(score) : OptionalDouble.empty()))
                        .toList());
    }

    private static OptionalDouble possible(Score score) {
        boolean share = score.name().equals("accuracy") || score.name().equals("auc");
        return score.value().stream()
                .map(value -> share ? Math.clamp(value, 0, 1) : value)
                .findFirst();
    }

    /** A histogram's counts as they are. The prevalence is the share of positive rows. */
    record Bins(Histogram exact, double prevalence) implements BoundedTally {
        @Override
        public int length() {
            return exact.length();
        }

        @Override
        public double sensitivity() {
            return 1;
        }

        @Override
        public double[] totals(double[][] predictions, double[] labels) {
            return exact.totals(predictions, labels);
        }

        @Override
        public double[] restored(double[] totals) {
            return totals;
        }

        /** A stray row moves the AUC by about 0.4 over the size of its class. */
        @Override
        public double error(double noise) {
            return 0.4 * noise * Math.sqrt(exact.bins()) * StrictMath.hypot(1 / prevalence, 1 / (1 - prevalence));
        }
    }

    /** Rows that are right and rows that are wrong: the noise of a whole confusion table would add up. */
    record Hits(Confusion exact) implements BoundedTally {
        @Override
        public int length() {
            return 2;
        }

        @Override
        public double sensitivity() {
            return 1;
        }

        @Override
        public double[] totals(double[][] predictions, double[] labels) {
            double[] counts = new double[2];
            for (int row = 0; row < labels.length; row++) {
                counts[Confusion.likeliest(predictions[row]) == labels[row] ? 0 : 1]++;
            }
            return counts;
        }

        /** The table's first cell is on its diagonal, and its second is not. */
        @Override
        public double[] restored(double[] totals) {
            return Arrays.copyOf(totals, exact.length());
        }

        @Override
        public double error(double noise) {
            return noise;
        }
    }

    /** {@link Residuals} with each label and each error cut at some deviations of the label. */
    record Errors(Term label) implements BoundedTally {
        private static final double REACH = 2.5;

        /** The count and the total of the labels matter least to the scores, so they use little of the sensitivity. */
        private static final double MINOR = 0.25;

        @Override
        public Tally exact() {
            return new Residuals(label.mean());
        }

        @Override
        public int length() {
            return 4;
        }

        @Override
        public double sensitivity() {
            return Math.sqrt(2 + 2 * MINOR * MINOR);
        }

        @Override
        public double[] totals(double[][] predictions, double[] labels) {
            double[] totals = {MINOR * labels.length, 0, 0, 0};
            for (int row = 0; row < labels.length; row++) {
                double place = within(labels[row] - label.mean());
                double error = within(labels[row] - predictions[row][0]);
                totals[1] += MINOR * place;
                totals[2] += place * place;
                totals[3] += error * error;
            }
            return totals;
        }

        @Override
        public double[] restored(double[] totals) {
            double reach = REACH * label.scale();
            return new double[] {
                totals[0] / MINOR,
                totals[1] / MINOR * reach,
                totals[2] * reach * reach,
                Math.max(0, totals[3]) * reach * reach
            };
        }

        @Override
        public double error(double noise) {
            return 1.25 * noise * REACH * REACH;
        }

        private double within(double difference) {
            return Double.isNaN(difference) ? 1 : Math.clamp(difference / (REACH * label.scale()), -1, 1);
        }
    }
}
