package org.veilsum.learning.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Takes up to {@link #BATCH} rows at a time through a network and back. It holds working memory for one thread. */
public final class Pass {
    public static final int BATCH = Kernels.BATCH;

    private final Network network;
    private final List<Stage> stages = new ArrayList<>();

    public Pass(Network network) {
        this.network = network;
        float[] x = new float[network.layers().getFirst().inputs() * BATCH];
        float[] dx = {};
        List<Parameter> parameters = network.parameters();
        int next = 0;
        for (Layer layer : network.layers()) {
            var stage = new Stage(parameters.get(next).offset(), x, dx, layer.outputs());
            stages.add(stage);
            next += layer.shape().isEmpty() ? 0 : 2;
            x = stage.y;
            dx = stage.dy;
        }
    }

    /** Returns the total loss of {@code count} rows from {@code start} on. */
    public double loss(float[] weights, Examples examples, int start, int count) {
        forward(weights, examples.inputs(), start, count);
        float[] dy = stages.getLast().dy;
        Arrays.fill(dy, 0);
        double loss = 0;
        for (int b = 0; b < count; b++) {
            double[] outputs = outputs(b);
            loss += network.loss().differentiate(outputs, examples.targets()[start + b]);
            for (int o = 0; o < outputs.length; o++) {
                // A term this small changes nothing, and its products would be subnormal, which some CPUs take slowly.
                dy[o * BATCH + b] = Math.abs(outputs[o]) < 1e-18 ? 0 : (float) outputs[o];
            }
        }
        return loss;
    }

    /** Sets {@code gradient} to that of the latest {@link #loss}. */
    public void gradient(float[] weights, float[] gradient) {
        backward(weights);
        for (int i = 0; i < stages.size(); i++) {
            network.layers().get(i).gradient(stages.get(i), gradient);
        }
    }

    /** Shortens each row's part of the next {@link #gradient} to a length of at most {@code bound}. */
    void clip(float[] weights, double bound) {
        backward(weights);
        double[] squares = new double[BATCH];
        for (int i = 0; i < stages.size(); i++) {
            network.layers().get(i).squaredNorms(stages.get(i), squares);
        }
        float[] dy = stages.getLast().dy;
        for (int i = 0; i < dy.length; i++) {
            dy[i] = (float) (dy[i] * Math.min(1, bound / Math.sqrt(squares[i % BATCH])));
        }
    }

    void forward(float[] weights, float[][] inputs, int start, int count) {
        float[] x = stages.getFirst().x;
        if (count < BATCH) {
            Arrays.fill(x, 0);
        }
        for (int b = 0; b < count; b++) {
            float[] row = inputs[start + b];
            for (int i = 0; i < row.length; i++) {
                x[i * BATCH + b] = row[i];
            }
        }
        for (int i = 0; i < stages.size(); i++) {
            network.layers().get(i).forward(stages.get(i), weights);
        }
    }

    double[] outputs(int example) {
        float[] y = stages.getLast().y;
        double[] outputs = new double[y.length / BATCH];
        for (int o = 0; o < outputs.length; o++) {
            outputs[o] = y[o * BATCH + example];
        }
        return outputs;
    }

    private void backward(float[] weights) {
        for (int i = stages.size() - 1; i > 0; i--) {
            network.layers().get(i).backward(stages.get(i), weights);
        }
    }
}
