package org.veilsum.crypto.functional;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.veilsum.crypto.Malformed;

class DiscreteLogTest {
    /** The integers, where a search can be checked exhaustively and its steps counted. */
    private static final class Integers implements DiscreteLog.Group<long[]> {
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
        for (long value = -13_000; value <= 13_000; value++) {
            assertThat(new DiscreteLog<>(new Integers(-1)).find(new long[] {value}, 13_000))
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
        for (long bound : new long[] {0, 10, 63, 64, 5000}) {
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
        findsBothSigns(new FastForm.G1());
        findsBothSigns(new PairingForm.Gt());
    }

    private static <E> void findsBothSigns(DiscreteLog.Group<E> group) throws Malformed {
        DiscreteLog<E> logs = new DiscreteLog<>(group);
        for (long value : new long[] {0, 1, -1, 63, -64, 127, -127, 123_456, -654_321}) {
            assertThat(logs.find(group.times(value), 1 << 20)).isEqualTo(value);
        }
    }
}
