package org.veilsum.learning.optimise;

import java.util.List;
import org.veilsum.learning.model.Parameter;

/** How the sites' mean update moves the global model. Adam and Yogi follow Reddi et al., Adaptive Federated Optimization. */
public enum ServerStep {
    AVERAGE,
    ADAM,
    YOGI;

    private static final double FIRST_DECAY = 0.7;
    private static final double SECOND_DECAY = 0.99;
    private static final double FLOOR = 1e-3;

    /** The global model, with running means of the updates and of their squares (empty until a step needs them). */
    public record State(float[] weights, float[] first, float[] second) {
        public static State of(float[] weights) {
            return new State(weights, new float[0], new float[0]);
        }
    }

    /**
     * The state after one mean update.
     *
     * @param rate what averaging multiplies the update by, or about how far Adam and Yogi move a parameter
     */
    public State apply(State state, float[] update, List<Parameter> parameters, double rate) {
        State next =
                this == AVERAGE ? State.of(Vectors.plus(state.weights, rate, update)) : adaptive(state, update, rate);
        for (Parameter parameter : parameters) {
            if (parameter.buffer()) {
                for (int j = parameter.offset(); j < parameter.end(); j++) {
                    next.weights[j] = state.weights[j] + update[j];
                }
            }
        }
        return next;
    }

    /** Both running means start from the first update, so neither needs a correction for starting at zero. */
    private State adaptive(State state, float[] update, double rate) {
        boolean fresh = state.first.length == 0;
        var next = new State(new float[update.length], new float[update.length], new float[update.length]);
        for (int j = 0; j < update.length; j++) {
            double square = (double) update[j] * update[j];
            next.first[j] = fresh ? update[j] : (float) (FIRST_DECAY * state.first[j] + (1 - FIRST_DECAY) * update[j]);
            next.second[j] = (float) (fresh ? square : second(state.second[j], square));
            next.weights[j] = (float) (state.weights[j] + rate * next.first[j] / (Math.sqrt(next.second[j]) + FLOOR));
        }
        return next;
    }

    private double second(double old, double square) {
        return old - (1 - SECOND_DECAY) * (this == ADAM ? old - square : square * Math.signum(old - square));
    }
}
