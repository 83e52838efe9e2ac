package org.veilsum.crypto.ring;

import java.math.BigInteger;

/** A prime just under 2^50, which leaves a double's 53 bits room for a few unreduced sums. */
public final class Modulus {
    public static final int BITS = 50;

    /** The primes are 2^50 - c 2^15 + 1, so each has the roots of unity for any degree up to 16384. */
    private static final int[] C = {66, 87, 92, 93};

    final long q;

    /** 2^50 / q - 1, in units of 2^-64. */
    private final long excess;

    Modulus(int index) {
        q = (1L << BITS) - ((long) C[index] << 15) + 1;
        excess = BigInteger.valueOf((1L << BITS) - q)
                .shiftLeft(Long.SIZE)
                .divide(BigInteger.valueOf(q))
                .longValueExact();
    }

    public long value() {
        return q;
    }

    /** The product in [0, q), for |a| < 2^56 and -q < b < 2^50. */
    public long multiply(long a, long b) {
        long factor = centre(b + (q & (b >> 63)));
        return reduce(lazyProduct(a, factor, ratio(factor)));
    }

    public long inverse(long a) {
        return BigInteger.valueOf(a).modInverse(BigInteger.valueOf(q)).longValue();
    }

    /** The representative of smallest magnitude of a residue in [0, q). */
    public long centre(long a) {
        return a - (q & ((q / 2 - a) >> 63));
    }

    /** The residue in [0, q) of any integer. */
    public long reduce(long a) {
        long r = lazyReduce(a);
        return r + (q & (r >> 63));
    }

    /** w / q in units of 2^-64, for |w| < q/2. */
    long ratio(long w) {
        long scaled = w << (Long.SIZE - BITS);
        return scaled + Math.multiplyHigh(scaled, excess);
    }

    /**
     * Congruent to a w, and all but within [0, q]. The quotient is estimated closely, so the remainder is small, and that
     * the two products overflow does not matter.
     */
    long lazyProduct(long a, long w, long ratio) {
        return a * w - Math.multiplyHigh(a, ratio) * q;
    }

    /** Congruent to a, and not much over q/2 in magnitude. */
    long lazyReduce(long a) {
        return a - (((a >> (BITS - 1)) + 1) >> 1) * q;
    }
}
