package org.veilsum.learning.optimise;

import java.util.Arrays;
import org.veilsum.learning.model.Examples;
import org.veilsum.learning.model.FullBatch;
import org.veilsum.learning.model.Network;
import org.veilsum.learning.model.Parameter;

/** What training minimises: the mean loss of a row, plus {@code l2 / 2} times the squared weights (not the biases). */
public record Objective(Network network, double l2) {
    /** The objective's value and gradient on one site's rows. */
    public record Slope(double value, float[] gradient) {}

    public double value(float[] weights, Examples examples) {
        return FullBatch.loss(network, weights, examples) / rows(examples) + penalty(weights);
    }

    public Slope slope(float[] weights, Examples examples) {
        FullBatch sum = FullBatch.of(network, weights, examples);
        float[] gradient = decay();
        for (int j = 0; j < gradient.length; j++) {
            gradient[j] = (float) (sum.gradient()[j] / rows(examples) + gradient[j] * weights[j]);
        }
        return new Slope(sum.loss() / rows(examples) + penalty(weights), gradient);
    }

    /** The penalty's strength on each parameter. */
    public float[] decay() {
        float[] decay = new float[network.size()];
        for (Parameter parameter : network.parameters()) {
            if (parameter.shape().size() > 1) {
                Arrays.fill(decay, parameter.offset(), parameter.end(), (float) l2);
            }
        }
        return decay;
    }

    private static int rows(Examples examples) {
        return Math.max(1, examples.count());
    }

    private double penalty(float[] weights) {
        float[] decay = decay();
        double sum = 0;
        for (int j = 0; j < weights.length; j++) {
            sum += (double) decay[j] * weights[j] * weights[j];
        }
        return sum / 2;
    }
}
