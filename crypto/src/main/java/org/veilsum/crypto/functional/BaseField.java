package org.veilsum.crypto.functional;

import java.math.BigInteger;
import org.bouncycastle.util.BigIntegers;

/**
 * Just enough of the curve's base field to share one inversion among many points, which blst's bindings cannot do. It is
 * not constant-time, and sees only public values. An element is seven limbs of 56 bits, lowest first, fully reduced.
 */
final class BaseField {
    static final BigInteger PRIME = new BigInteger(
            "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab", 16);

    private static final int LIMBS = 7;
    private static final int LIMB_BITS = 56;
    private static final int LIMB_BYTES = LIMB_BITS / 8;
    private static final long MASK = (1L << LIMB_BITS) - 1;

    /** {@link #multiply} divides by R, which is two to this power. */
    static final int RADIX_BITS = LIMBS * LIMB_BITS;

    private static final long[] P = of(PRIME);
    private static final long MINUS_INVERSE =
            PRIME.negate().modInverse(BigInteger.ONE.shiftLeft(LIMB_BITS)).longValue();

    private BaseField() {}

    static long[] of(BigInteger value) {
        return read(BigIntegers.asUnsignedByteArray(Curve.FIELD_BYTES, value), 0);
    }

    /** The big-endian element at this offset. */
    static long[] read(byte[] bytes, int offset) {
        long[] limbs = new long[LIMBS];
        for (int i = 0; i < Curve.FIELD_BYTES; i++) {
            limbs[i / LIMB_BYTES] |= (bytes[offset + Curve.FIELD_BYTES - 1 - i] & 0xffL) << (8 * (i % LIMB_BYTES));
        }
        return limbs;
    }

    static BigInteger value(long[] limbs) {
        byte[] bytes = new byte[Curve.FIELD_BYTES];
        for (int i = 0; i < bytes.length; i++) {
            bytes[bytes.length - 1 - i] = (byte) (limbs[i / LIMB_BYTES] >>> (8 * (i % LIMB_BYTES)));
        }
        return new BigInteger(1, bytes);
    }

    static long[] subtract(long[] a, long[] b) {
        long[] difference = new long[LIMBS];
        for (int i = 0; i < LIMBS; i++) {
            difference[i] = a[i] - b[i];
        }
        return normalise(difference);
    }

    /** Montgomery's product ab/R. The spare bits of each limb take the carries. */
    static long[] multiply(long[] a, long[] b) {
        long[] sum = new long[LIMBS];
        for (int i = 0; i < LIMBS; i++) {
            long digit = a[i];
            long lowest = sum[0] + low(digit, b[0]);
            long quotient = low(lowest, MINUS_INVERSE);
            long carry = ((lowest + low(quotient, P[0])) >>> LIMB_BITS) + high(digit, b[0]) + high(quotient, P[0]);
            for (int j = 1; j < LIMBS; j++) {
                sum[j - 1] = sum[j] + carry + low(digit, b[j]) + low(quotient, P[j]);
                carry = high(digit, b[j]) + high(quotient, P[j]);
            }
            sum[LIMBS - 1] = carry;
        }
        for (int i = 0; i < LIMBS; i++) {
            sum[i] -= P[i];
        }
        return normalise(sum);
    }

    /** Reduces in place a value in [-p, p) whose limbs may have any sign. */
    private static long[] normalise(long[] limbs) {
        long carry = 0;
        for (int i = 0; i < LIMBS; i++) {
            carry = (carry >> LIMB_BITS) + limbs[i];
        }
        long ifNegative = carry >> (Long.SIZE - 1);
        carry = 0;
        for (int i = 0; i < LIMBS; i++) {
            carry = (carry >> LIMB_BITS) + limbs[i] + (P[i] & ifNegative);
            limbs[i] = carry & MASK;
        }
        return limbs;
    }

    private static long low(long a, long b) {
        return (a * b) & MASK;
    }

    private static long high(long a, long b) {
        return Math.multiplyHigh(a << 4, b << 4);
    }
}
