package org.veilsum.learning.model;

import static org.veilsum.learning.model.Kernels.BATCH;

import java.util.List;

/** y = W x + b. */
public record Dense(int inputs, int outputs) implements Layer {
    @Override
    public List<Integer> shape() {
        return List.of(outputs, inputs);
    }

    @Override
    public void forward(Stage stage, float[] weights) {
        Kernels.multiply(weight(stage, weights), batch(stage.x), batch(stage.y), outputs, inputs, BATCH);
        for (int o = 0; o < outputs; o++) {
            Kernels.add(weights[bias(stage) + o], stage.y, o * BATCH, BATCH);
        }
    }

    @Override
    public void backward(Stage stage, float[] weights) {
        Kernels.multiply(weight(stage, weights).transposed(), batch(stage.dy), batch(stage.dx), inputs, outputs, BATCH);
    }

    @Override
    public void gradient(Stage stage, float[] gradient) {
        int width = Kernels.padded(inputs);
        Matrix byExample = stage.scratch(0, BATCH, width);
        Matrix product = stage.scratch(1, outputs, width);
        batch(stage.x).transposed().copyTo(byExample, BATCH, inputs);
        Kernels.multiply(batch(stage.dy), byExample, product, outputs, BATCH, width);
        product.copyTo(weight(stage, gradient), outputs, inputs);
        for (int o = 0; o < outputs; o++) {
            float sum = 0;
            for (int b = 0; b < BATCH; b++) {
                sum += stage.dy[o * BATCH + b];
            }
            gradient[bias(stage) + o] = sum;
        }
    }

    /** An example's gradient is the outer product of dy and (x, 1), so its length is the product of theirs. */
    @Override
    public void squaredNorms(Stage stage, double[] norms) {
        for (int b = 0; b < BATCH; b++) {
            norms[b] += squares(stage.dy, b) * (squares(stage.x, b) + 1);
        }
    }

    private static double squares(float[] values, int example) {
        double sum = 0;
        for (int i = example; i < values.length; i += BATCH) {
            sum += (double) values[i] * values[i];
        }
        return sum;
    }

    private Matrix weight(Stage stage, float[] flat) {
        return Matrix.of(flat, stage.offset, inputs);
    }

    private int bias(Stage stage) {
        return stage.offset + outputs * inputs;
    }

    private static Matrix batch(float[] values) {
        return Matrix.of(values, 0, BATCH);
    }
}
