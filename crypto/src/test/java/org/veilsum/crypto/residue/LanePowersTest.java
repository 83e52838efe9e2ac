package org.veilsum.crypto.residue;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsum.crypto.Prg;

class LanePowersTest {
    private final Prg prg = Prg.expand(new byte[32]);

    /** The sizes cover each number of limbs mod 4, a full top limb, and the largest modulus that is supported. */
    @ParameterizedTest
    @ValueSource(ints = {2, 42, 43, 134, 180, 512, 1536, 3072, 3078, 5654})
    void agreesWithBigInteger(int size) {
        BigInteger full = ONE.shiftLeft(size).subtract(ONE);
        for (BigInteger n : new BigInteger[] {prg.bits(size).setBit(size - 1).setBit(0), full}) {
            assertThat(Montgomery.supports(n)).isTrue();
            BigInteger square = n.multiply(n);
            Powers lanes = new LanePowers(n, 2);
            Powers plain = new PlainPowers(square);
            int bits = size > 1000 ? 20 : 2 * size;
            BigInteger[][] bases = {draw(11, square, ZERO, ONE, n, square.subtract(ONE)), draw(11, square)};
            BigInteger bound = ONE.shiftLeft(bits);
            BigInteger[][] exponents = {draw(11, bound), draw(11, bound, bound.subtract(ONE), ONE, ZERO)};

            assertThat(new LanePowers(n, 1).pow(bases, exponents, bits))
                    .isEqualTo(new PlainPowers(n).pow(bases, exponents, bits));
            assertThat(lanes.multiply(bases)).isEqualTo(plain.multiply(bases));
            assertThat(lanes.pow(bases, exponents, bits)).isEqualTo(plain.pow(bases, exponents, bits));
            assertThat(lanes.table(bases[1], bits).pow(exponents[1]))
                    .isEqualTo(plain.table(bases[1], bits).pow(exponents[1]));
        }
    }

    @Test
    void productsServeAnyNumberOfColumns() {
        BigInteger n = prg.bits(90).setBit(0);
        BigInteger square = n.multiply(n);
        for (int columns = 0; columns <= Limbs.LANES + 1; columns++) {
            BigInteger[][] bases = {draw(columns, square), draw(columns, square), draw(columns, square)};
            BigInteger[][] exponents = {draw(columns, n), draw(columns, n), draw(columns, n)};
            assertThat(new LanePowers(n, 2).pow(bases, exponents, 90))
                    .isEqualTo(new PlainPowers(square).pow(bases, exponents, 90));
        }
    }

    @Test
    void tablesServeAnyNumberOfBasesAndExponents() {
        BigInteger n = prg.bits(90).setBit(0);
        for (int count = 1; count <= 2 * Limbs.LANES + 1; count++) {
            BigInteger[] bases = draw(count, n.multiply(n));
            Powers.Table table = new LanePowers(n, 2).table(bases, 17);
            for (int length : new int[] {0, 1, count, count + 1, 9 * count - 1}) {
                BigInteger[] exponents = draw(length, ONE.shiftLeft(17));
                assertThat(table.pow(exponents))
                        .isEqualTo(
                                new PlainPowers(n.multiply(n)).table(bases, 17).pow(exponents));
            }
        }
    }

    /** Random limbs cancel one another, so only chosen ones come near the bounds on which exactness rests. */
    @Test
    void columnsAreExactForTheLargestLimbs() {
        long top = 1L << (Limbs.BITS - 1);
        for (long[] pair : new long[][] {{top, top}, {top, -top}, {top, top - 1}, {1 - top, top - 1}}) {
            double[] x = new double[Limbs.MAX_TERMS * Limbs.LANES];
            double[] y = new double[(Limbs.MAX_TERMS + Limbs.BLOCK) * Limbs.LANES];
            double[] t = new double[(Limbs.BLOCK + 1) * Limbs.LANES];
            Arrays.fill(x, (double) pair[0]);
            Arrays.fill(y, (double) pair[1]);
            for (int times = 1; times <= 2; times++) {
                Limbs.accumulate(t, 0, x, 0, y, Limbs.MAX_TERMS, 0, Limbs.MAX_TERMS, times);
            }
            Limbs.carry(t, 0);
            BigInteger column = BigInteger.valueOf(pair[0]).multiply(BigInteger.valueOf(pair[1] * 3 * Limbs.MAX_TERMS));
            BigInteger difference = ZERO;
            for (int c = 0; c <= Limbs.BLOCK; c++) {
                BigInteger got = BigInteger.valueOf((long) t[c * Limbs.LANES]);
                difference = difference.add(
                        got.subtract(c < Limbs.BLOCK ? column : ZERO).shiftLeft(c * Limbs.BITS));
            }
            assertThat(difference).isZero();
        }
    }

    private BigInteger[] draw(int count, BigInteger bound, BigInteger... first) {
        return Stream.concat(Arrays.stream(first), Stream.generate(() -> prg.below(bound)))
                .limit(count)
                .toArray(BigInteger[]::new);
    }
}
