package org.veilsum.learning.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.veilsum.learning.BadInput;

class NetworkTest {
    private final Random random = new Random(1);

    static Stream<Network> networks() {
        return Stream.of(
                Network.dense(5, List.of(), 1, Loss.LOGISTIC),
                Network.dense(33, List.of(), 3, Loss.SOFTMAX),
                Network.dense(7, List.of(9, 5), 1, Loss.SQUARED),
                Network.convolutional(new Volume(2, 16, 17), List.of(6), 3, Loss.SOFTMAX));
    }

    @Test
    void theKernelEqualsTheSchoolbookProductBitForBit() {
        for (int m : new int[] {1, 3, 4, 9}) {
            int k = 1 + random.nextInt(40);
            float[] a = floats(m * k);
            float[] b = floats(k * 64);
            float[] c = floats(m * 64);
            Kernels.multiply(Matrix.of(a, 0, m).transposed(), Matrix.of(b, 0, 64), Matrix.of(c, 0, 64), m, k, 64);
            float[] expected = new float[c.length];
            for (int cell = 0; cell < c.length; cell++) {
                for (int p = 0; p < k; p++) {
                    expected[cell] += a[p * m + cell / 64] * b[p * 64 + cell % 64];
                }
            }
            assertThat(c).isEqualTo(expected);
        }
    }

    @Test
    void aConvolutionIsPyTorchsWithSamePadding() {
        var image = new Volume(2, 4, 3);
        var network = new Network(List.of(new Convolution(image, 1, 3), new Dense(12, 1)), Loss.SQUARED);
        float[] weights = floats(network.size());
        float[] x = floats(image.size());
        double expected = weights[31];
        for (int pixel = 0; pixel < 12; pixel++) {
            double value = weights[18];
            for (int tap = 0; tap < 18; tap++) {
                int row = pixel / 3 + tap / 3 % 3 - 1;
                int column = pixel % 3 + tap % 3 - 1;
                if (row >= 0 && row < 4 && column >= 0 && column < 3) {
                    value += weights[tap] * x[tap / 9 * 12 + row * 3 + column];
                }
            }
            expected += weights[19 + pixel] * value;
        }
        assertThat(network.predict(weights, new float[][] {x})[0][0]).isCloseTo(expected, within(1e-5));
    }

    @ParameterizedTest
    @MethodSource("networks")
    void gradientsMatchFiniteDifferences(Network network) {
        Examples examples = examples(network, 35);
        float[] weights = floats(network.size());
        double[] gradient = FullBatch.of(network, weights, examples).gradient();
        for (Parameter parameter : network.parameters()) {
            double length = 0;
            for (int j = parameter.offset(); j < parameter.end(); j++) {
                length = Math.hypot(length, gradient[j]);
            }
            float[] up = weights.clone();
            float[] down = weights.clone();
            for (int j = parameter.offset(); j < parameter.end(); j++) {
                up[j] += (float) (1e-3 * gradient[j] / length);
                down[j] -= (float) (1e-3 * gradient[j] / length);
            }
            double slope = (FullBatch.loss(network, up, examples) - FullBatch.loss(network, down, examples)) / 2e-3;
            assertThat(slope).as(parameter.name()).isCloseTo(length, within(0.02 * length));
        }
    }

    @ParameterizedTest
    @MethodSource("networks")
    void clippingShortensEachRowsOwnGradient(Network network) {
        Examples examples = examples(network, 34);
        float[] weights = floats(network.size());
        double[] expected = new double[weights.length];
        double bound = 0;
        for (int row = 0; row < examples.count(); row++) {
            var one = new Examples(new float[][] {examples.inputs()[row]}, new float[] {examples.targets()[row]});
            double[] gradient = FullBatch.of(network, weights, one).gradient();
            double length = 0;
            for (double part : gradient) {
                length = Math.hypot(length, part);
            }
            bound = row == 0 ? length : bound;
            for (int j = 0; j < expected.length; j++) {
                expected[j] += gradient[j] * Math.min(1, bound / length);
            }
        }
        assertThat(FullBatch.clippedGradient(network, weights, examples, bound))
                .containsExactly(expected, within(1e-5 * bound));
    }

    @Test
    void manyRowsAreEachCountedOnce() {
        Network network = Network.dense(1, List.of(), 1, Loss.LOGISTIC);
        Examples examples = examples(network, 10_001);
        assertThat(FullBatch.loss(network, new float[2], examples)).isCloseTo(10_001 * Math.log(2), within(1e-6));
        assertThat(network.predict(new float[2], examples.inputs())[10_000]).containsExactly(0.5);
    }

    @Test
    void confidentMistakesHaveAFiniteLoss() {
        assertThat(Loss.LOGISTIC.differentiate(new double[] {5000}, 0)).isEqualTo(5000);
        assertThat(Loss.SOFTMAX.differentiate(new double[] {5000, 0}, 1)).isEqualTo(5000);
    }

    @Test
    void aModelTooLargeToHoldIsRefused() {
        assertThatThrownBy(() -> Network.dense(10, List.of(65_536, 65_536), 1, Loss.SQUARED))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("model.hidden");
    }

    private Examples examples(Network network, int rows) {
        float[][] inputs = new float[rows][];
        float[] targets = new float[rows];
        for (int row = 0; row < rows; row++) {
            inputs[row] = floats(network.layers().getFirst().inputs());
            targets[row] = random.nextInt(Math.max(2, network.outputs()));
        }
        return new Examples(inputs, targets);
    }

    private float[] floats(int count) {
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = (float) (0.3 * random.nextGaussian());
        }
        return values;
    }
}
