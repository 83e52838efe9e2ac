package org.veilsum.learning.optimise;

import java.util.Arrays;
import java.util.Random;
import org.veilsum.learning.model.Examples;
import org.veilsum.learning.model.Jitter;
import org.veilsum.learning.model.Network;
import org.veilsum.learning.model.Pass;

/**
 * Minibatch gradient descent at one site.
 *
 * <p>No step is longer than the one that would bring its batch's loss to zero if the loss were linear (Polyak's step).
 * That cap rarely binds at a sound rate, and it keeps an outlier or a rate that is far too high from blowing up.
 *
 * @param pull FedProx's mu, the strength of the pull towards the starting model; zero for none
 */
public record LocalTraining(Objective objective, int epochs, int batchSize, double rate, double pull) {
    /** Holds a model as still as any larger value would, and cannot overflow. */
    private static final double FIRMEST_ANCHOR = 1e12;

    public float[] train(float[] start, Examples examples, long seed) {
        return train(start, examples, seed, new float[start.length]);
    }

    /**
     * Trains along corrected gradients.
     *
     * @param correction added to every minibatch's gradient, as SCAFFOLD does to cancel a site's drift
     */
    public float[] train(float[] start, Examples examples, long seed, float[] correction) {
        Network network = objective.network();
        var pass = new Pass(network);
        var random = new Random(seed);
        float[] decay = objective.decay();
        float[] weights = start.clone();
        float[] gradient = new float[start.length];
        float[] more = new float[batchSize > Pass.BATCH ? start.length : 0];
        // Batches of equal size: a last batch of one or two rows would end each epoch on a wild step.
        int batches = Math.ceilDiv(examples.count(), batchSize);
        for (int epoch = 0; epoch < epochs; epoch++) {
            int[] order = Order.shuffled(examples.count(), random);
            for (long batch = 0; batch < batches; batch++) {
                int from = (int) (batch * order.length / batches);
                int to = (int) ((batch + 1) * order.length / batches);
                double loss = 0;
                for (int at = from; at < to; at += Pass.BATCH) {
                    int[] rows = Arrays.copyOfRange(order, at, Math.min(at + Pass.BATCH, to));
                    loss += pass.loss(weights, Jitter.batch(network, examples, rows, random), 0, rows.length);
                    pass.gradient(weights, at == from ? gradient : more);
                    if (at > from) {
                        add(more, gradient);
                    }
                }
                step(weights, gradient, to - from, loss, start, decay, correction);
            }
        }
        return weights;
    }

    private void step(
            float[] weights,
            float[] gradient,
            int rows,
            double loss,
            float[] start,
            float[] decay,
            float[] correction) {
        double squares = Vectors.dot(gradient, gradient);
        float length = (float) (squares > 0 ? Math.min(rate, rows * loss / squares) : rate);
        float share = 1f / rows;
        float anchor = (float) Math.min(length * pull, FIRMEST_ANCHOR);
        // The two quadratic terms are solved for exactly, so no strength of either can overshoot.
        for (int j = 0; j < weights.length; j++) {
            float moved = weights[j] - length * (gradient[j] * share + correction[j]);
            weights[j] = (moved + anchor * start[j]) / (1 + anchor + length * decay[j]);
        }
    }

    private static void add(float[] source, float[] target) {
        for (int j = 0; j < target.length; j++) {
            target[j] += source[j];
        }
    }
}
