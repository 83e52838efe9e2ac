package org.veilsum.learning.optimise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class CourseTest {
    private static Course after(double... losses) {
        Course course = Course.from(new float[1]);
        for (int round = 0; round < losses.length; round++) {
            course = course.after(new float[] {round}, losses[round]);
        }
        return course;
    }

    @Test
    void roundsWithoutGainAreCounted() {
        assertThat(after(0.7, 0.5, 0.4).stale()).isZero();
        assertThat(after(0.7, 0.5, 0.49999, 0.49998).stale()).isEqualTo(2);
    }

    @Test
    void aRiseShortensTheStepsAndTheBestModelIsKept() {
        Course course = after(0.7, 0.5, 0.6);
        assertThat(course.damping()).isEqualTo(0.5);
        assertThat(course.best()).containsExactly(1);
        assertThat(course.diverged(0.6)).isFalse();
        assertThat(course.diverged(40)).isTrue();
    }

    @Test
    void aLossOverOtherSitesIsNoRise() {
        Course course = after(0.7, 0.5).afterChange(new float[] {2}, 0.6);
        assertThat(course.damping()).isEqualTo(1);
        assertThat(course.best()).containsExactly(2);
    }

    @Test
    void gradientStepsFindTheirOwnRateOnAnIllConditionedBowl() {
        var state = ServerStep.State.of(new float[] {1, 1});
        for (int round = 0; round < 60; round++) {
            float[] w = state.weights();
            double loss = (100 * w[0] * w[0] + w[1] * w[1]) / 2 + 1;
            state = GradientStep.apply(state, new float[] {100 * w[0], w[1]}, loss, OptionalDouble.empty());
        }
        assertThat(state.weights()).containsExactly(new float[2], within(1e-4f));
    }
}
