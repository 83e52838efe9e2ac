package org.veilsum.learning.optimise;

import java.util.OptionalDouble;
import org.veilsum.learning.optimise.ServerStep.State;

/** FedSGD's global step: once along the summed gradient. Its state holds the last step and the last gradient. */
public final class GradientStep {
    private static final double FIRST_RATE = 0.5;
    private static final double MOST_GROWTH = 4;

    private GradientStep() {}

    /**
     * As in {@link LocalTraining}, no step is longer than Polyak's.
     *
     * @param rate empty to follow the curvature that the last step met (Barzilai and Borwein), which needs no tuning
     */
    public static State apply(State state, float[] gradient, double loss, OptionalDouble rate) {
        double squares = Vectors.dot(gradient, gradient);
        double length = squares > 0 ? Math.min(rate.orElseGet(() -> adapted(state, gradient)), loss / squares) : 0;
        float[] step = Vectors.plus(new float[gradient.length], -length, gradient);
        return new State(Vectors.plus(state.weights(), 1, step), step, gradient);
    }

    private static double adapted(State state, float[] gradient) {
        float[] step = state.first();
        double squares = Vectors.dot(step, step);
        if (squares == 0) {
            return FIRST_RATE;
        }
        float[] change = Vectors.minus(gradient, state.second());
        double longest = MOST_GROWTH * Math.sqrt(squares / Vectors.dot(state.second(), state.second()));
        double curvature = Vectors.dot(step, change);
        return curvature > 0 ? Math.min(longest, curvature / Vectors.dot(change, change)) : longest;
    }
}
