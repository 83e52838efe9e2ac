package org.veilsum.crypto.lattice;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.veilsum.crypto.ring.Modulus;
import org.veilsum.crypto.ring.Packing;
import org.veilsum.crypto.ring.Ring;

/**
 * Between residues and plaintext: embedding, truncation and rounding, all in exact integers.
 *
 * <p>A coefficient is written in mixed radix, x = d0 + q0 (d1 + q1 (d2 + ...)). Its digits follow from its residues by
 * vector operations alone, and sums of digits are digits of the sum. Truncation drops d0 and the low bits of d1, which
 * keeps ten bits below Delta. Delta is q0 times a step that fits one word.
 */
final class Radix {
    private static final int GUARD_BITS = 10;
    private static final int HALF_BITS = Modulus.BITS / 2;

    private final List<Ring> rings;
    private final int slots;
    private final int slotBits;
    private final long step;
    private final int dropped;

    /** For each slot, the residues of Delta 2^(slot bits). */
    private final long[][] slotFactors;

    /** Digit k is garner[k][k] times residue k, plus garner[k][j] times each digit j before it. */
    private final long[][] garner;

    /** The digits, from d1 on, of what makes every slot non-negative and turns a floor into a rounding. */
    private final long[] offset;

    /** The weight in x / q0 of each half of each digit from d1 on, in limbs of a slot; the last limb holds the rest. */
    private final long[][] halfWeights;

    Radix(List<Ring> rings, int slots, int slotBits) {
        this.rings = rings;
        this.slots = slots;
        this.slotBits = slotBits;
        int primes = rings.size();
        BigInteger[] weights = new BigInteger[primes + 1];
        weights[0] = BigInteger.ONE;
        for (int k = 0; k < primes; k++) {
            weights[k + 1] = weights[k].multiply(prime(k));
        }
        BigInteger exactStep = weights[primes].divide(prime(0)).shiftRight(slots * slotBits);
        step = exactStep.longValueExact();
        dropped = exactStep.bitLength() - GUARD_BITS;

        slotFactors = new long[slots][];
        BigInteger shift = exactStep.shiftRight(1);
        for (int slot = 0; slot < slots; slot++) {
            slotFactors[slot] = residues(exactStep.multiply(prime(0)).shiftLeft(slot * slotBits));
            shift = shift.add(exactStep.shiftLeft((slot + 1) * slotBits - 1));
        }

        garner = new long[primes][primes];
        offset = new long[primes];
        halfWeights = new long[2 * primes][];
        for (int k = 1; k < primes; k++) {
            BigInteger inverse = weights[k].modInverse(prime(k));
            garner[k][k] = inverse.longValue();
            for (int j = 0; j < k; j++) {
                garner[k][j] =
                        inverse.multiply(weights[j]).negate().mod(prime(k)).longValue();
            }
            BigInteger weight = weights[k].divide(prime(0));
            offset[k] = shift.divide(weight).mod(prime(k)).longValue();
            halfWeights[2 * k] = limbs(weight);
            halfWeights[2 * k + 1] = limbs(weight.shiftLeft(HALF_BITS));
        }
    }

    /** Adds Delta times the values. Slot j of the coefficients holds the j-th stretch of them. */
    void embed(int[] values, int from, int length, Polynomial out) {
        int count = Math.ceilDiv(length, slots);
        long[] stretch = out.scratch.zeros(out.width());
        for (int slot = 0; slot < slots; slot++) {
            int size = Math.clamp(length - (long) slot * count, 0, count);
            for (int i = 0; i < size; i++) {
                stretch[i] = values[from + slot * count + i];
            }
            Arrays.fill(stretch, size, count, 0);
            out.add(slotFactors[slot], stretch);
        }
    }

    int bytes(int count) {
        return start(rings.size(), count);
    }

    /** The high digits of the first {@code count} coefficients. The polynomial is used up. */
    byte[] truncate(Polynomial polynomial, int count) {
        long[][] digits = polynomial.residues;
        byte[] truncated = new byte[bytes(count)];
        for (int k = 1; k < digits.length; k++) {
            Ring ring = rings.get(k);
            ring.scale(digits[k], digits[k], garner[k][k]);
            for (int j = 0; j < k; j++) {
                ring.scaleAdd(digits[k], digits[j], garner[k][j], digits[k]);
            }
            Packing.pack(digits[k], count, Modulus.BITS - bits(k), bits(k), truncated, start(k, count));
        }
        return truncated;
    }

    /** Adds truncated polynomials, divides by Delta, rounds, and writes the slots. */
    void round(List<byte[]> truncated, int[] out, int from, int length) {
        int count = Math.ceilDiv(length, slots);
        long[][] limbs = toLimbs(digitsOfSum(truncated, count), count);
        long[] remainder = limbs[slots];
        for (int slot = slots - 1; slot >= 0; slot--) {
            long[] limb = limbs[slot];
            int size = Math.clamp(length - (long) slot * count, 0, count);
            for (int i = 0; i < count; i++) {
                long dividend = (remainder[i] << slotBits) + limb[i];
                limb[i] = dividend / step;
                remainder[i] = dividend - limb[i] * step;
            }
            for (int i = 0; i < size; i++) {
                out[from + slot * count + i] = (int) (limb[i] - (1L << (slotBits - 1)));
            }
        }
    }

    /** The digits of the sum plus the offset, modulo q. Each dropped part is taken to be at its midpoint. */
    private long[][] digitsOfSum(List<byte[]> truncated, int count) {
        long[][] digits = new long[rings.size()][count];
        long[] carry = new long[count];
        Arrays.fill(carry, (long) truncated.size() << (dropped - 1));
        for (int k = 1; k < digits.length; k++) {
            long[] digit = digits[k];
            for (byte[] bytes : truncated) {
                Polynomial.requireLength(bytes, bytes(count));
                Packing.unpackAdd(bytes, start(k, count), count, bits(k), digit);
            }
            long q = rings.get(k).modulus().value();
            int shift = Modulus.BITS - bits(k);
            for (int i = 0; i < count; i++) {
                long sum = (digit[i] << shift) + offset[k] + carry[i];
                carry[i] = sum / q;
                digit[i] = sum - carry[i] * q;
            }
        }
        return digits;
    }

    private long[][] toLimbs(long[][] digits, int count) {
        long[][] limbs = new long[slots + 1][count];
        for (int j = 0; j <= slots; j++) {
            long[] limb = limbs[j];
            for (int k = 1; k < digits.length; k++) {
                long[] digit = digits[k];
                long lowWeight = halfWeights[2 * k][j];
                long highWeight = halfWeights[2 * k + 1][j];
                for (int i = 0; i < count; i++) {
                    limb[i] += (digit[i] & ((1L << HALF_BITS) - 1)) * lowWeight + (digit[i] >>> HALF_BITS) * highWeight;
                }
            }
            for (int i = 0; j < slots && i < count; i++) {
                limbs[j + 1][i] = limb[i] >>> slotBits;
                limb[i] &= (1L << slotBits) - 1;
            }
        }
        return limbs;
    }

    int bits(int digit) {
        return digit == 1 ? Modulus.BITS - dropped : Modulus.BITS;
    }

    private int start(int digit, int count) {
        return digit == 1 ? 0 : start(digit - 1, count) + Packing.bytes(count, bits(digit - 1));
    }

    private BigInteger prime(int k) {
        return BigInteger.valueOf(rings.get(k).modulus().value());
    }

    private long[] residues(BigInteger value) {
        long[] residues = new long[rings.size()];
        Arrays.setAll(residues, k -> value.mod(prime(k)).longValue());
        return residues;
    }

    private long[] limbs(BigInteger value) {
        long[] limbs = new long[slots + 1];
        for (int j = 0; j < slots; j++) {
            limbs[j] = value.shiftRight(j * slotBits).longValue() & ((1L << slotBits) - 1);
        }
        limbs[slots] = value.shiftRight(slots * slotBits).longValueExact();
        return limbs;
    }
}
