package org.veilsum.study.privacy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsum.learning.BadInput;
import org.veilsum.protocol.Quorum;
import org.veilsum.protocol.Sum;

class MechanismTest {
    private static final int LIMIT = (Sum.LIMIT - 1) / Quorum.MAX_SITES;
    private static final byte[] BASIS = {1};

    private final Ledger ledger = new MemoryLedger();

    @ParameterizedTest
    @CsvSource({"0.01, 500", "0.01, 1e8", "1e-8, 500", "1e12, 500"})
    void theLargestValuesComeThroughAndLargerOnesNeverWrap(double rho, double rows) {
        var mechanism = Mechanism.of(Query.totals("totals", 4, 1, rows), rho, 43, LIMIT);
        ledger.reserve(rho);
        int[] slots = mechanism.release(new double[] {rows, -rows, 1e300, Double.NEGATIVE_INFINITY}, 1, BASIS, ledger);
        assertThat(mechanism.rho()).isLessThanOrEqualTo(rho);
        assertThat(Arrays.stream(slots).map(Math::abs).max().orElseThrow()).isLessThanOrEqualTo(LIMIT);
        assertThat((double) slots[0]).isCloseTo(rows * mechanism.unit(), within(8.0 * mechanism.sigma()));
        assertThat((double) slots[1]).isCloseTo(-rows * mechanism.unit(), within(8.0 * mechanism.sigma()));
    }

    @Test
    void aRepeatIsFreeAndTheSameWhileOtherValuesArePaidFor() {
        var mechanism = Mechanism.of(Query.counts("row counts", 50, 1, 1000), 0.1, 1, LIMIT);
        ledger.reserve(0.25);
        double[] values = new double[50];
        int[] first = mechanism.release(values, 0, BASIS, ledger);
        assertThat(mechanism.release(values, 0, BASIS, ledger)).isEqualTo(first);

        values[49] = 1;
        assertThat(Arrays.copyOf(mechanism.release(values, 0, BASIS, ledger), 49))
                .isNotEqualTo(Arrays.copyOf(first, 49));
        assertThatThrownBy(() -> mechanism.release(values, 1, BASIS, ledger))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("does not cover the row counts");
    }

    @Test
    void noiseThatCannotFitIsRefused() {
        assertThatThrownBy(() -> Mechanism.of(Query.totals("gradients", 100_000, 1, 500), 1e-12, 1, LIMIT))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("privacy.epsilon is too small");
    }
}
