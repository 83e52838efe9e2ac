package org.veilsum.study.train;

import org.veilsum.learning.metrics.Confusion;
import org.veilsum.learning.model.Examples;
import org.veilsum.learning.model.Loss;
import org.veilsum.learning.model.Network;

/** A site's weight by its model's accuracy on the public set. The cap bounds what a site gains by overstating it. */
public final class AccuracyWeight {
    public static final int MOST = 16;

    private AccuracyWeight() {}

    /** From 1 to {@link #MOST}. */
    public static int of(Problem problem, float[] model) {
        Network network = problem.objective().network();
        Examples known = problem.publicExamples().orElseThrow();
        double[][] predictions = network.predict(model, known.inputs());
        boolean binary = network.loss() == Loss.LOGISTIC;
        long correct = 0;
        for (int row = 0; row < predictions.length; row++) {
            int predicted = binary ? (predictions[row][0] > 0.5 ? 1 : 0) : Confusion.likeliest(predictions[row]);
            correct += predicted == known.targets()[row] ? 1 : 0;
        }
        return (int) (1 + (MOST - 1) * correct / known.count());
    }
}
