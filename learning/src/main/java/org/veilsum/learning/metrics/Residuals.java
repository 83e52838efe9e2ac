package org.veilsum.learning.metrics;

import java.util.List;
import org.veilsum.learning.metrics.Scores.Score;

/**
 * The number of rows, the sum of the labels and of their squares, and the sum of squared errors.
 *
 * @param centre a value near the labels' mean, taken off each so that their variance does not cancel away
 */
public record Residuals(double centre) implements Tally {
    @Override
    public int length() {
        return 4;
    }

    @Override
    public double[] totals(double[][] predictions, double[] labels) {
        double sum = 0;
        double squares = 0;
        double errors = 0;
        for (int row = 0; row < labels.length; row++) {
            double label = labels[row] - centre;
            double error = labels[row] - predictions[row][0];
            sum += label;
            squares += label * label;
            errors += error * error;
        }
        return new double[] {labels.length, sum, squares, errors};
    }

    @Override
    public Scores scores(double[] totals) {
        double rows = totals[0];
        double spread = totals[2] - totals[1] * totals[1] / rows;
        boolean varies = spread > 1e-12 * totals[2];
        return new Scores(
                Math.round(rows),
                List.of(
                        Score.of("r2", varies ? 1 - totals[3] / spread : Double.NaN),
                        Score.of("rmse", Math.sqrt(totals[3] / rows))));
    }
}
