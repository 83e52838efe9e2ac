package org.veilsum.crypto.functional;

import org.veilsum.crypto.Malformed;

/**
 * How a vector is laid out on points. Narrow values share a point, up to the width at which a discrete logarithm is
 * still quick.
 *
 * @param bits every value, and every sum, lies in [-2^(bits-1), 2^(bits-1))
 */
public record Layout(int length, int bits) {
    public static final int MAX_BITS = 30;

    public Layout {
        if (length < 0 || bits < 1 || bits > MAX_BITS) {
            throw new IllegalArgumentException("cannot lay out " + length + " values of " + bits + " bits");
        }
    }

    public int points() {
        return Math.ceilDiv(length, valuesPerPoint());
    }

    public int ciphertextBytes() {
        return Math.multiplyExact(points(), Curve.G1_BYTES);
    }

    /** The greatest magnitude of a packed value: that of all slots at their least. */
    long bound(int point) {
        long bound = 0;
        for (int slot = 0; slot < slots(point); slot++) {
            bound = (bound << bits) + half();
        }
        return bound;
    }

    long pack(int[] values, int point) {
        long packed = 0;
        for (int slot = slots(point) - 1; slot >= 0; slot--) {
            int value = values[point * valuesPerPoint() + slot];
            if (value < -half() || value >= half()) {
                throw new IllegalArgumentException("a value does not fit in " + bits + " bits");
            }
            packed = (packed << bits) + value;
        }
        return packed;
    }

    void unpack(long packed, int point, int[] values) throws Malformed {
        long fields = packed + bound(point);
        for (int slot = 0; slot < slots(point); slot++) {
            values[point * valuesPerPoint() + slot] = (int) (fields & ((1L << bits) - 1)) - half();
            fields >>= bits;
        }
        if (fields != 0) {
            throw new Malformed("decryption failed");
        }
    }

    private int slots(int point) {
        return Math.min(valuesPerPoint(), length - point * valuesPerPoint());
    }

    private int valuesPerPoint() {
        return MAX_BITS / bits;
    }

    private int half() {
        return 1 << (bits - 1);
    }
}
