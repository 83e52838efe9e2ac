package org.veilsum.crypto.ring;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RingTest {
    @ParameterizedTest
    @CsvSource({"64,0", "128,1", "2048,0", "4096,1", "8192,2", "8192,3"})
    void theTransformMultipliesAsTheSchoolbookDoes(int degree, int prime) {
        Ring ring = new Ring(degree, prime);
        BigInteger q = BigInteger.valueOf(ring.modulus().value());
        assertThat(q.isProbablePrime(64)).isTrue();
        SplittableRandom random = new SplittableRandom(degree);
        long[] a = random.longs(degree, 0, q.longValue()).toArray();
        long[] b = random.longs(degree, 0, q.longValue()).toArray();
        long[] product = a.clone();
        long[] other = b.clone();
        ring.forward(product);
        ring.forward(other);
        ring.multiply(product, product, other);
        ring.inverse(product);
        for (int k = 0; k < degree; k += 1 + 2 * (degree / 256)) {
            BigInteger expected = BigInteger.ZERO;
            for (int i = 0; i < degree; i++) {
                long wrapped = i <= k ? b[k - i] : -b[degree + k - i];
                expected = expected.add(BigInteger.valueOf(a[i]).multiply(BigInteger.valueOf(wrapped)));
            }
            assertThat(product[k]).isEqualTo(expected.mod(q).longValue());
        }
    }

    @ParameterizedTest
    @CsvSource({"2251799813685247", "-2251799813685247", "1125899904679936", "562949952339968", "-1"})
    void theLargestInputsComeBackFromTheTransform(long value) {
        Ring ring = new Ring(2048, 0);
        long[] a = new long[2048];
        Arrays.fill(a, value);
        ring.forward(a);
        ring.inverse(a);
        assertThat(a).containsOnly(Math.floorMod(value, ring.modulus().value()));
    }
}
