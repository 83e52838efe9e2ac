package org.veilsum.crypto.functional;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.bouncycastle.crypto.bls.BLS12_381G1;
import org.junit.jupiter.api.Test;
import org.veilsum.crypto.Malformed;
import supranational.blst.P1;

class DiscreteLogTest {
    /** The integers, where a search can be checked exhaustively and its steps counted. */
    private static final class Integers implements Group<long[]> {
        private final long fingerprintMask;
        private long steps;

        Integers(long fingerprintMask) {
            this.fingerprintMask = fingerprintMask;
        }

        @Override
        public long[] times(long multiple) {
            return new long[] {multiple};
        }

        @Override
        public long[] addTo(long[] target, long[] term) {
            target[0] += term[0];
            return target;
        }

        @Override
        public boolean equal(long[] one, long[] other) {
            return one[0] == other[0];
        }

        @Override
        public long fingerprint(long[] element) {
            steps++;
            return ((Math.abs(element[0]) * 0x9E3779B97F4A7C15L) >>> 20) & fingerprintMask;
        }
    }

    @Test
    void leavesNoGapWhereverTheTableGrows() throws Malformed {
        for (long value = -31_000; value <= 31_000; value++) {
            assertThat(new DiscreteLog<>(new Integers(-1)).find(new long[] {value}, 31_000))
                    .isEqualTo(value);
        }
    }

    @Test
    void confirmsHitsWhenFingerprintsCollide() throws Malformed {
        DiscreteLog<long[]> logs = new DiscreteLog<>(new Integers(15));
        for (long value = -1000; value <= 1000; value += 7) {
            assertThat(logs.find(new long[] {value}, 1000)).isEqualTo(value);
        }
    }

    @Test
    void failsJustPastTheBound() {
        DiscreteLog<long[]> logs = new DiscreteLog<>(new Integers(-1));
        for (long bound : new long[] {0, 10, 64, 65, 5000}) {
            assertThatThrownBy(() -> logs.find(new long[] {bound + 1}, bound)).isInstanceOf(Malformed.class);
            assertThatThrownBy(() -> logs.find(new long[] {-bound - 1}, bound)).isInstanceOf(Malformed.class);
        }
    }

    @Test
    void stepsGrowWithTheSquareRootOfTheWork() throws Malformed {
        Integers group = new Integers(-1);
        DiscreteLog<long[]> logs = new DiscreteLog<>(group);
        long bound = 1 << 29;
        for (long value : new Random(1).longs(300, -bound, bound).toArray()) {
            assertThat(logs.find(new long[] {value}, bound)).isEqualTo(value);
        }
        assertThat(group.steps).isLessThan((long) (3 * Math.sqrt(300.0 * bound)));
    }

    @Test
    void findsBothSignsInBothGroups() throws Malformed {
        findsBothSigns(new G1());
        findsBothSigns(new Gt());
    }

    @Test
    void sharedInversionsGiveTheSameWindowsAsBlst() {
        G1 group = new G1();
        Function<P1, long[]> windows = group.windows(1001);
        LongStream exceptional = LongStream.of(0, 1001, -32 * 1001);
        for (long centre : LongStream.concat(exceptional, new Random(2).longs(40, 0, 1L << 60))
                .toArray()) {
            assertThat(windows.apply(group.times(centre)))
                    .isEqualTo(LongStream.rangeClosed(-Group.REACH, Group.REACH)
                            .map(k -> group.fingerprint(group.times(centre + 1001 * k)))
                            .toArray());
        }
    }

    @Test
    void fieldArithmeticMatchesBigIntegerAtTheEdges() {
        BigInteger p = BaseField.PRIME;
        BigInteger inverseRadix = BigInteger.TWO.modPow(BigInteger.valueOf(-BaseField.RADIX_BITS), p);
        List<BigInteger> edges = List.of(
                BigInteger.ZERO,
                BigInteger.ONE,
                p.subtract(BigInteger.ONE),
                BigInteger.TWO.pow(336),
                BigInteger.TWO.pow(380).subtract(BigInteger.ONE));
        assertThat(p).isEqualTo(BLS12_381G1.Q);
        for (BigInteger a : edges) {
            for (BigInteger b : edges) {
                assertThat(BaseField.multiply(BaseField.of(a), BaseField.of(b)))
                        .isEqualTo(BaseField.of(
                                a.multiply(b).multiply(inverseRadix).mod(p)));
                assertThat(BaseField.value(BaseField.subtract(BaseField.of(a), BaseField.of(b))))
                        .isEqualTo(a.subtract(b).mod(p));
            }
        }
    }

    private static <E> void findsBothSigns(Group<E> group) throws Malformed {
        DiscreteLog<E> logs = new DiscreteLog<>(group);
        for (long value : new long[] {0, 1, -1, 63, -64, 127, -127, 123_456, -654_321}) {
            assertThat(logs.find(group.times(value), 1 << 20)).isEqualTo(value);
        }
    }
}
