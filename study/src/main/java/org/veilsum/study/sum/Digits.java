package org.veilsum.study.sum;

import java.math.BigInteger;
import org.veilsum.protocol.Quorum;
import org.veilsum.protocol.Sum;

/**
 * A fixed-point form that spreads one number over several slots, in digits small enough that those of the most sites a
 * study can have add without a carry. Whoever reads the sum sees each digit's total, so a double's digits are rounded to
 * nearest: the lower ones then say nothing of its sign.
 *
 * @param lowest the power of two of the lowest digit's unit
 */
record Digits(int lowest, int count) {
    static final int BITS = Sum.BITS - 1 - Integer.numberOfTrailingZeros(Quorum.MAX_SITES);

    /** Whole numbers below 2^44. */
    static final Digits COUNT = new Digits(0, 2);

    /** Every double from 1.4e-14 to 7.5e22 in magnitude exactly, and smaller ones to within 2^-99. */
    static final Digits USUAL = new Digits(-99, 8);

    /** Every finite double exactly. */
    static final Digits ANY = new Digits(Double.MIN_EXPONENT - 52, 96);

    boolean holds(double value) {
        return Math.getExponent(value) < lowest + BITS * count - 1;
    }

    /** Writes a value that this form {@link #holds}, and says whether it was exact. */
    boolean write(double value, int[] slots, int offset) {
        double rest = value;
        for (int i = count - 1; i >= 0; i--) {
            int unit = lowest + BITS * i;
            double scaled = Math.scalb(rest, -unit);
            int digit = (int) Math.rint(scaled);
            slots[offset + i] = digit;
            rest = digit == 0 ? rest : Math.scalb(scaled - digit, unit);
        }
        return rest == 0;
    }

    /** Writes a whole number of the lowest digit's units. */
    void write(BigInteger units, int[] slots, int offset) {
        BigInteger magnitude = units.abs();
        if (magnitude.bitLength() > BITS * count) {
            throw new IllegalArgumentException("a value has more than " + BITS * count + " bits");
        }
        for (int i = 0; i < count; i++) {
            slots[offset + i] = units.signum() * (magnitude.shiftRight(BITS * i).intValue() & ((1 << BITS) - 1));
        }
    }

    /** A sum of written values, in the lowest digit's units. */
    BigInteger units(int[] slots, int offset) {
        BigInteger total = BigInteger.ZERO;
        for (int i = count - 1; i >= 0; i--) {
            total = total.shiftLeft(BITS).add(BigInteger.valueOf(slots[offset + i]));
        }
        return total;
    }

    /** A sum of written values, rounded once. */
    double read(int[] slots, int offset) {
        BigInteger total = units(slots, offset);
        BigInteger magnitude = total.abs();
        int surplus = Math.max(0, magnitude.bitLength() - 64);
        // The lowest bit stands for all that were cut off, so that what is not a tie does not become one.
        BigInteger kept = magnitude.shiftRight(surplus);
        kept = surplus > 0 && magnitude.getLowestSetBit() < surplus ? kept.setBit(0) : kept;
        return total.signum() * Math.scalb(kept.doubleValue(), lowest + surplus);
    }
}
