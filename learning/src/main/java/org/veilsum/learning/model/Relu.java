package org.veilsum.learning.model;

/** y = max(x, 0). */
public record Relu(int inputs) implements Layer {
    @Override
    public int outputs() {
        return inputs;
    }

    @Override
    public void forward(Stage stage, float[] weights) {
        float[] x = stage.x;
        float[] y = stage.y;
        for (int i = 0; i < y.length; i++) {
            y[i] = Math.max(x[i], 0);
        }
    }

    @Override
    public void backward(Stage stage, float[] weights) {
        float[] y = stage.y;
        float[] dy = stage.dy;
        float[] dx = stage.dx;
        for (int i = 0; i < y.length; i++) {
            // A branch here would be mispredicted half the time, and would keep the loop scalar.
            dx[i] = Math.signum(y[i]) * dy[i];
        }
    }
}
