package org.veilsum.crypto.noise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsum.crypto.Hash;
import org.veilsum.crypto.Prg;

class DiscreteGaussianTest {
    private static final int DRAWS = 500_000;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4, 37, 1000, DiscreteGaussian.MAX_SIGMA})
    void fitsItsDistribution(int sigma) {
        assertThat(misfit(sigma, sigma)).isLessThan(4);
    }

    @Test
    void theFitNoticesAnErrorOfOneInAHundred() {
        assertThat(misfit(1010, 1000)).isGreaterThan(4);
    }

    @Test
    void refusesASigmaOutOfRange() {
        assertThatThrownBy(() -> new DiscreteGaussian(0, Prg.fresh())).hasMessageContaining("sigma is from 1");
    }

    /** How many of its own deviations Pearson's chi-squared is above its mean. The two end cells hold the tails. */
    private static double misfit(int drawn, int sigma) {
        int width = Math.max(1, sigma / 4);
        int reach = 4 * sigma / width;
        double[] mass = new double[2 * reach + 1];
        double total = 0;
        int step = Math.max(1, sigma >> 16);
        for (long x = -10L * sigma; x <= 10L * sigma; x += step) {
            double density = Math.exp(-0.5 * x * x / sigma / sigma);
            mass[cell(x, width, reach)] += density;
            total += density;
        }
        var sampler =
                new DiscreteGaussian(drawn, Prg.expand(Hash.of("fit").add(drawn).done()));
        int[] seen = new int[mass.length];
        for (int i = 0; i < DRAWS; i++) {
            seen[cell(sampler.next(), width, reach)]++;
        }
        double chiSquared = 0;
        for (int i = 0; i < seen.length; i++) {
            double expected = DRAWS * mass[i] / total;
            chiSquared += Math.pow(seen[i] - expected, 2) / expected;
        }
        return (chiSquared - 2 * reach) / Math.sqrt(4.0 * reach);
    }

    private static int cell(long x, int width, int reach) {
        return reach + Math.clamp(Math.floorDiv(x, width), -reach, reach);
    }
}
