package org.veilsum.crypto.residue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.veilsum.crypto.Malformed;

class SlotsTest {
    private final Modulus modulus = TestModuli.small().modulus();

    @Test
    void sumsOfBlocksAreSumsOfSlotsAtEveryWidth() throws Malformed {
        Random random = new Random(1);
        for (int width = 2; width <= 32; width++) {
            Slots slots = new Slots(modulus, width);
            long half = 1L << (width - 2);
            for (int length : new int[] {1, slots.perBlock() - 1, slots.perBlock(), slots.perBlock() + 1}) {
                int[] x = random.longs(length, -half, half)
                        .mapToInt(Math::toIntExact)
                        .toArray();
                int[] y = random.longs(length, -half, half)
                        .mapToInt(Math::toIntExact)
                        .toArray();
                BigInteger[] sum = slots.pack(x);
                BigInteger[] other = slots.pack(y);
                Arrays.setAll(sum, b -> sum[b].add(other[b]).mod(modulus.n()));
                Arrays.setAll(x, j -> x[j] + y[j]);
                assertThat(slots.unpack(sum, length)).isEqualTo(x);
            }
        }
    }

    @Test
    void extremesComeBack() throws Malformed {
        for (int width = 1; width <= 32; width++) {
            Slots slots = new Slots(modulus, width);
            for (long value : new long[] {-(1L << (width - 1)), -1, 0, (1L << (width - 1)) - 1}) {
                int[] values = new int[slots.perBlock() + 2];
                Arrays.fill(values, (int) value);
                assertThat(slots.unpack(slots.pack(values), values.length)).isEqualTo(values);
            }
        }
    }

    @Test
    void refusesWhatDoesNotFit() {
        Slots slots = new Slots(modulus, 14);
        assertThatThrownBy(() -> slots.pack(new int[] {1 << 13})).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> slots.unpack(new BigInteger[] {BigInteger.ONE.shiftLeft(28)}, 2))
                .isInstanceOf(Malformed.class);
    }
}
