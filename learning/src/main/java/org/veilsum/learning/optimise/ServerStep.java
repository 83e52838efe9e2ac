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
     * @param rate about how far Adam and Yogi move a parameter in a round; averaging has no use for it
     */
    public State apply(State state, float[] update, List<Parameter> parameters, double rate) {
        float[] weights = Vectors.plus(state.weights, 1, update);
        if (this == AVERAGE) {
            return State.of(weights);
        }
        boolean fresh = state.first.length == 0;
        float[] first = new float[weights.length];
        float[] second = new float[weights.length];
        for (Parameter parameter : parameters) {
            int end = parameter.buffer() ? parameter.offset() : parameter.end();
            for (int j = parameter.offset(); j < end; j++) {
                double square = (double) update[j] * update[j];
                first[j] = fresh ? update[j] : (float) (FIRST_DECAY * state.first[j] + (1 - FIRST_DECAY) * update[j]);
                second[j] = (float) (fresh ? square : second(state.second[j], square));
                weights[j] = (float) (state.weights[j] + rate * first[j] / (Math.sqrt(second[j]) + FLOOR));
            }
        }
        return new State(weights, first, second);
    }

    private double second(double old, double square) {
        return old - (1 - SECOND_DECAY) * (this == ADAM ? old - square : square * Math.signum(old - square));
    }
}
