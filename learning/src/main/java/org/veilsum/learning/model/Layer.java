package org.veilsum.learning.model;

import java.util.List;

/**
 * One step of a {@link Network}. Values lie feature by feature, each a run of one batch, so the loops along a batch
 * vectorise whatever the layer's size. Tensors have PyTorch's shapes: the weight, then the bias.
 */
public sealed interface Layer permits Dense, Convolution, MaxPool, Relu {
    int inputs();

    int outputs();

    /** The shape of the weight, outputs first; empty for a layer with nothing to learn. */
    default List<Integer> shape() {
        return List.of();
    }

    /** Sets {@code y} from {@code x}. */
    void forward(Stage stage, float[] weights);

    /** Sets {@code dx} from {@code dy}. */
    void backward(Stage stage, float[] weights);

    /** Sets this layer's part of {@code gradient} to its sum over the batch. */
    default void gradient(Stage stage, float[] gradient) {}

    /** Adds, for each example of the batch, the squared length of its own gradient in this layer. */
    default void squaredNorms(Stage stage, double[] norms) {}
}
