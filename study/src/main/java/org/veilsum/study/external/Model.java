package org.veilsum.study.external;

import java.util.ArrayList;
import java.util.List;
import org.veilsum.learning.BadInput;
import org.veilsum.learning.optimise.ServerStep;
import org.veilsum.learning.tensor.Tensor;
import org.veilsum.learning.tensor.TensorSpec;

/** The global model, with a server optimiser's running means over the values that it moves, once it has any. */
record Model(Layout layout, List<Tensor> tensors, float[] first, float[] second) {
    static Model of(Layout layout, List<Tensor> tensors) {
        return new Model(layout, tensors, new float[0], new float[0]);
    }

    /** Buffers take the sites' mean. The rest move from where they were, as the optimiser makes of the way to the mean. */
    Model towards(List<Tensor> mean, ServerStep optimiser, double rate) {
        float[] update = new float[layout.optimised()];
        int at = 0;
        for (int i = 0; i < tensors.size(); i++) {
            if (layout.optimises(tensors.get(i).spec())) {
                double[] from = values(tensors.get(i));
                double[] to = values(mean.get(i));
                for (int j = 0; j < from.length; j++) {
                    update[at++] = (float) (to[j] - from[j]);
                }
            }
        }
        // From zero, the optimiser's weights are its step, which each tensor then takes in its own precision.
        ServerStep.State step =
                optimiser.apply(new ServerStep.State(new float[update.length], first, second), update, List.of(), rate);
        List<Tensor> next = new ArrayList<>(mean);
        at = 0;
        for (int i = 0; i < tensors.size(); i++) {
            if (layout.optimises(tensors.get(i).spec())) {
                double[] values = values(tensors.get(i));
                for (int j = 0; j < values.length; j++) {
                    values[j] += step.weights()[at++];
                }
                next.set(i, tensor(tensors.get(i).spec(), values));
            }
        }
        return new Model(layout, List.copyOf(next), step.first(), step.second());
    }

    private static double[] values(Tensor tensor) {
        double[] values = new double[tensor.spec().size()];
        if (tensor.spec().type().fitsFloat()) {
            float[] floats = tensor.floats();
            for (int i = 0; i < values.length; i++) {
                values[i] = floats[i];
            }
        } else {
            for (int i = 0; i < values.length; i++) {
                values[i] = Double.longBitsToDouble(tensor.word(i));
            }
        }
        return values;
    }

    private static Tensor tensor(TensorSpec spec, double[] values) {
        Tensor tensor;
        if (spec.type().fitsFloat()) {
            float[] floats = new float[values.length];
            for (int i = 0; i < values.length; i++) {
                floats[i] = (float) values[i];
            }
            tensor = Tensor.of(spec, floats, 0);
        } else {
            long[] words = new long[values.length];
            for (int i = 0; i < values.length; i++) {
                words[i] = Double.doubleToRawLongBits(values[i]);
            }
            tensor = Tensor.of(spec, words);
        }
        if (!Values.areFinite(tensor)) {
            throw new BadInput("the server's step took tensor '" + spec.name() + "' beyond the range of " + spec.type()
                    + ". Lower training.server_learning_rate.");
        }
        return tensor;
    }
}
