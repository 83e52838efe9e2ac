package org.veilsum.learning.optimise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsum.learning.model.Examples;
import org.veilsum.learning.model.Loss;
import org.veilsum.learning.model.Network;
import org.veilsum.learning.model.Parameter;

class OptimiseTest {
    private static final Network LINE = Network.dense(2, List.of(), 1, Loss.SQUARED);
    private static final Objective PLAIN = new Objective(LINE, 0);
    private static final Examples EXAMPLES = plane();

    /** y = 2a - b + 0.5. */
    private static Examples plane() {
        var random = new Random(1);
        float[][] inputs = new float[200][];
        float[] targets = new float[200];
        for (int row = 0; row < 200; row++) {
            inputs[row] = new float[] {(float) random.nextGaussian(), (float) random.nextGaussian()};
            targets[row] = 2 * inputs[row][0] - inputs[row][1] + 0.5f;
        }
        return new Examples(inputs, targets);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.1, 1e9})
    void localTrainingConvergesEvenAtAnAbsurdRate(double rate) {
        assertThat(new LocalTraining(PLAIN, 20, 32, rate, 0).train(new float[3], EXAMPLES, 1))
                .containsExactly(new float[] {2, -1, 0.5f}, within(1e-3f));
    }

    @Test
    void oneBatchOfAllRowsIsOneGradientStep() {
        float[] start = {1, 1, 1};
        assertThat(new LocalTraining(PLAIN, 1, 1000, 0.01, 0).train(start, EXAMPLES, 1))
                .containsExactly(
                        Vectors.plus(start, -0.01, PLAIN.slope(start, EXAMPLES).gradient()), within(1e-6f));
    }

    @Test
    void theSeedAloneDecidesTheResult() {
        var training = new LocalTraining(PLAIN, 1, 8, 0.01, 0);
        assertThat(training.train(new float[3], EXAMPLES, 1))
                .isEqualTo(training.train(new float[3], EXAMPLES, 1))
                .isNotEqualTo(training.train(new float[3], EXAMPLES, 2));
    }

    @Test
    void localTrainingFindsThePenalisedOptimum() {
        var objective = new Objective(LINE, 1);
        float[] weights = new LocalTraining(objective, 200, 200, 0.1, 0).train(new float[3], EXAMPLES, 1);
        assertThat(objective.slope(weights, EXAMPLES).gradient()).containsExactly(new float[3], within(1e-4f));
        assertThat(weights[0]).isCloseTo(1, within(0.1f));
    }

    @Test
    void aStrongPullKeepsTheModelNearItsStart() {
        float[] start = {1, 1, 1};
        assertThat(new LocalTraining(PLAIN, 5, 32, 0.1, 1000).train(start, EXAMPLES, 1))
                .containsExactly(start, within(0.01f));
    }

    @ParameterizedTest
    @EnumSource
    void buffersAreAveragedAndNotOptimised(ServerStep step) {
        List<Parameter> parameters = List.of(
                new Parameter("weight", List.of(1), 0, false), new Parameter("running_var", List.of(1), 1, true));
        var state = ServerStep.State.of(new float[] {1e-4f, 1e-4f});
        for (int round = 0; round < 3; round++) {
            state = step.apply(state, new float[] {-2e-5f, -2e-5f}, parameters, 0.1);
        }
        assertThat(state.weights()[1]).isCloseTo(4e-5f, within(1e-10f));
        assertThat(state.weights()[0] < 0).isEqualTo(step != ServerStep.AVERAGE);
    }

    @Test
    void yogiForgetsLargeUpdatesMoreSlowlyThanAdam() {
        var state = new ServerStep.State(new float[3], new float[3], new float[] {1, 1, 1});
        float[] update = {0.1f, 0.1f, 0.1f};
        assertThat(ServerStep.ADAM.apply(state, update, LINE.parameters(), 1).second()[0])
                .isCloseTo(0.9901f, within(1e-6f));
        assertThat(ServerStep.YOGI.apply(state, update, LINE.parameters(), 1).second()[0])
                .isCloseTo(0.9999f, within(1e-6f));
    }
}
