package org.veilsum.study.results;

import org.veilsum.learning.table.Table;

/** A trained model with its preprocessing. */
public record Predictor(Design design, float[] weights) {
    /**
     * For each row, the probability of each class in the study's order, or one number: the label on its own scale, or for
     * survival the log of the hazard ratio against a row with the mean in every column.
     */
    public double[][] predict(Table features) {
        double[][] predictions =
                design.network().predict(weights, design.encoding().apply(features));
        for (int row = 0; row < predictions.length; row++) {
            double first = predictions[row][0];
            predictions[row] = switch (design.study().task()) {
                case BINARY -> new double[] {1 - first, first};
                case MULTICLASS -> predictions[row];
                case REGRESSION, SURVIVAL ->
                    new double[] {design.label().mean() + design.label().scale() * first};
            };
        }
        return predictions;
    }
}
