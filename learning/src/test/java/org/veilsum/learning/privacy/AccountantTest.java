package org.veilsum.learning.privacy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The reference values are from the RDP accountant of Google's dp_accounting. */
class AccountantTest {
    @Test
    void matchesTheReferenceForFiftyGaussianRounds() {
        assertThat(Accountant.epsilon(50 / (2 * 5.0 * 5.0), 1e-5)).isCloseTo(7.077392, withinPercentage(0.1));
    }

    @Test
    void matchesTheReferenceForSampledSteps() {
        assertThat(Accountant.epsilon(order -> 14_063 * sampled(256 / 60_000.0, 1.1, order), 1e-5))
                .isCloseTo(2.596656, withinPercentage(0.1));
    }

    @ParameterizedTest
    @CsvSource({"0.001, 1e-5", "0.1, 1e-12", "1, 1e-5", "8, 1e-5", "8, 0.5", "5000, 1e-5", "1e9, 1e-5"})
    void aBudgetsRhoSpendsThatBudget(double epsilon, double delta) {
        assertThat(Accountant.epsilon(Accountant.rho(epsilon, delta), delta))
                .isCloseTo(epsilon, withinPercentage(1e-9));
    }

    /** The curve of a Gaussian on a Poisson sample, at the next whole order. No study samples, so it lives here. */
    private static double sampled(double rate, double multiplier, double order) {
        if (order > 32) {
            return Double.POSITIVE_INFINITY;
        }
        int whole = (int) Math.ceil(order);
        double chance = Math.pow(1 - rate, whole);
        double moment = 0;
        for (int k = 0; k <= whole; k++) {
            moment += chance * Math.exp(k * (k - 1) / (2 * multiplier * multiplier));
            chance *= rate / (1 - rate) * (whole - k) / (k + 1);
        }
        return Math.log(moment) / (whole - 1);
    }
}
