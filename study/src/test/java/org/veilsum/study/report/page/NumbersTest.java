package org.veilsum.study.report.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumbersTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            250000.01234 | 0.03  | 250,000.0123
            0.00004123   | 1e-6  | 0.00004123
            -1234.5      | 500   | −1,235
            -0.0001      | 1     | 0.00
            9.996        | 9.996 | 10.0
            4.5678e-12   | 2e-13 | 4.568e−12
            1e300        | 1e300 | 1.0e300
            NaN          | 1     | undefined
            """)
    void aValueHasTheDigitsThatItsSpreadCallsFor(double value, double spread, String text) {
        assertThat(Numbers.like(value, spread)).isEqualTo(text);
    }

    @Test
    void aBoundIsNeverRoundedDown() {
        assertThat(Numbers.roundedUp(7.991)).isEqualTo("8.00");
        assertThat(Numbers.roundedUp(0.5)).isEqualTo("0.500");
    }

    @Test
    void anAxisHoldsItsValuesBetweenAFewDistinctTicks() {
        var random = new Random(1);
        for (int i = 0; i < 500; i++) {
            double low = random.nextGaussian() * Math.pow(10, random.nextInt(-12, 12));
            double high = low + (i % 10 == 0 ? 0 : random.nextDouble() * Math.pow(10, random.nextInt(-12, 12)));
            Axis axis = Axis.around("", low, high);
            assertThat(axis.share(low)).isBetween(-1e-9, 1.0);
            assertThat(axis.share(high)).isBetween(0.0, 1 + 1e-9);
            assertThat(axis.ticks().stream().map(Numbers::brief))
                    .hasSizeBetween(2, 8)
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void roundsGetWholeTicks() {
        assertThat(Axis.counting("", 1, 1).ticks()).containsExactly(1.0);
        assertThat(Axis.counting("", 1, 1000).ticks()).containsExactly(200.0, 400.0, 600.0, 800.0, 1000.0);
    }
}
