package org.veilsum.learning.privacy;

import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.veilsum.learning.model.Loss;
import org.veilsum.learning.model.Network;
import org.veilsum.learning.optimise.Objective;
import org.veilsum.learning.optimise.ServerStep.State;

/**
 * Descent with momentum along noised gradients. No loss is there to steer by, so it is planned from public numbers:
 * the noise that piles up in the weights grows with the distance travelled, and the plan travels as far as that allows.
 *
 * @param clip the bound on the length of one row's gradient
 * @param rate the learning rate, which falls to nothing over the second half so that the last steps' noise averages out
 */
public record Descent(Objective objective, double clip, int rounds, double rate) {
    private static final double MOMENTUM = 0.8;

    /** The clip norm, as a multiple of the length of a row's inputs, where noise is what limits the model. */
    private static final double LEAST_CLIP = 0.4;

    /** Clipping falls on the rows that the model finds hard, and so understates a rare outcome. This clips almost none. */
    private static final double MOST_CLIP = 2;

    /** The length of the noise below which the clip norm starts to rise from the one to the other. */
    private static final double QUIET = 0.008;

    /** How far noise may move a row's output in the whole of training, were nothing to pull it back. */
    private static final double DRIFT = 1;

    /** The highest stable rate, times the length of a row's inputs. */
    private static final double STABLE = 15;

    private static final int FEWEST_ROUNDS = 20;
    private static final int MOST_ROUNDS = 100;

    /**
     * Fills in what the study leaves open.
     *
     * @param pixels whether inputs are from 0 to 1, and not standardised
     * @param noise the deviation in a mean gradient, in clip norms, if the whole budget went on one
     */
    public static Descent plan(
            Objective objective,
            boolean pixels,
            double noise,
            OptionalDouble clip,
            OptionalInt rounds,
            OptionalDouble rate) {
        Network network = objective.network();
        double length = Math.sqrt(1 + network.layers().getFirst().inputs() * (pixels ? 0.125 : 1));
        // Pixels are so correlated that the rate is stable only under tight clipping.
        double room = pixels ? 1 : Math.sqrt(QUIET / (noise * Math.sqrt(network.size())));
        double bound = clip.orElse(length * Math.clamp(LEAST_CLIP * room, LEAST_CLIP, MOST_CLIP));
        double stable = STABLE / length / curvature(network.loss());
        double travel = DRIFT / (bound * noise * length);
        int count = rounds.orElse((int) Math.clamp(Math.ceil(travel / stable), FEWEST_ROUNDS, MOST_ROUNDS));
        return new Descent(objective, bound, count, rate.orElse(Math.min(stable, travel / count)));
    }

    /** Relative to the logistic loss's. */
    private static double curvature(Loss loss) {
        return switch (loss) {
            case LOGISTIC -> 1;
            case SOFTMAX -> 0.5;
            case SQUARED -> 4;
        };
    }

    /** The state after a round, from 1, whose gradients add up to {@code sum}. Its {@code first} is the momentum. */
    public State step(State state, double[] sum, double rows, int round) {
        double length = rate * Math.min(1, 2.0 * (rounds - round + 1) / rounds);
        float[] decay = objective.decay();
        float[] weights = new float[sum.length];
        float[] momentum = new float[sum.length];
        for (int j = 0; j < sum.length; j++) {
            double before = state.first().length == 0 ? 0 : state.first()[j];
            momentum[j] = (float) (MOMENTUM * before + (1 - MOMENTUM) * sum[j] / rows);
            weights[j] = (float) ((state.weights()[j] - length * momentum[j]) / (1 + length * decay[j]));
        }
        return new State(weights, momentum, state.second());
    }
}
