package org.veilsum.crypto.ring;

import java.math.BigInteger;

/** A prime just under 2^50, which leaves a double's 53 bits room for a few unreduced sums. */
public final class Modulus {
    public static final int BITS = 50;

    /** Adding this to a double below 2^51 in magnitude rounds it to an integer, held in the low bits of the sum. */
    static final double ROUNDER = 0x1.8p52;

    static final long ROUNDER_BITS = Double.doubleToRawLongBits(ROUNDER);

    /** The primes are 2^50 - c 2^15 + 1, so each has the roots of unity for any degree up to 16384. */
    private static final int[] C = {66, 87, 92, 93};

    final long q;
    final double reciprocal;

    Modulus(int index) {
        q = (1L << BITS) - ((long) C[index] << 15) + 1;
        reciprocal = 1.0 / q;
    }

    public long value() {
        return q;
    }

    /** The product in [0, q), for |a| < 2^51 and |b| < q. */
    public long multiply(long a, long b) {
        return reduce(lazyProduct(a, b));
    }

    public long inverse(long a) {
        return BigInteger.valueOf(a).modInverse(BigInteger.valueOf(q)).longValue();
    }

    /** The representative of smallest magnitude of a residue in [0, q). */
    public long centre(long a) {
        return a - (q & ((q / 2 - a) >> 63));
    }

    /**
     * Congruent to a b. The quotient is estimated in floating point, so the remainder is small (below q in magnitude
     * for |a b| <= 2^100), and that the two integer products overflow does not matter.
     */
    long lazyProduct(long a, long b) {
        return a * b - nearest((double) a * (double) b * reciprocal) * q;
    }

    /** Congruent to a, and at most about q/2 in magnitude. */
    long lazyReduce(long a) {
        return a - nearest((double) a * reciprocal) * q;
    }

    /** The residue in [0, q) of any integer. */
    public long reduce(long a) {
        long r = lazyReduce(a);
        return r + (q & (r >> 63));
    }

    private static long nearest(double x) {
        return Double.doubleToRawLongBits(x + ROUNDER) - ROUNDER_BITS;
    }
}
