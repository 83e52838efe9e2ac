package org.veilsum.crypto.residue;

import java.math.BigInteger;

/** An integer as the sum of d_j 2^(width j), with signed digits of at most 48 bits. */
final class Digits {
    private Digits() {}

    /** Writes two's complement from the low end, so a negative digit borrows from the one above. */
    static BigInteger join(long[] digits, int width) {
        byte[] bytes = new byte[digits.length * width / 8 + 1];
        int at = bytes.length;
        long pending = 0;
        int pendingBits = 0;
        for (long digit : digits) {
            pending += digit << pendingBits;
            for (pendingBits += width; pendingBits >= 8; pendingBits -= 8) {
                bytes[--at] = (byte) pending;
                pending >>= 8;
            }
        }
        bytes[0] = (byte) pending;
        return new BigInteger(bytes);
    }

    /** The lowest {@code count} digits, each in [-2^(width-1), 2^(width-1)). */
    static long[] split(BigInteger value, int width, int count) {
        byte[] bytes = value.toByteArray();
        long[] digits = new long[count];
        int at = bytes.length;
        int sign = bytes[0] >> 7;
        long pending = 0;
        int pendingBits = 0;
        for (int j = 0; j < count; j++) {
            for (; pendingBits < width; pendingBits += 8) {
                pending += (long) ((at > 0 ? bytes[--at] : sign) & 0xff) << pendingBits;
            }
            digits[j] = lowest(pending, width);
            pending = (pending - digits[j]) >> width;
            pendingBits -= width;
        }
        return digits;
    }

    static long lowest(long value, int width) {
        return value << (Long.SIZE - width) >> (Long.SIZE - width);
    }
}
