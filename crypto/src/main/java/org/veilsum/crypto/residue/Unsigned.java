package org.veilsum.crypto.residue;

import java.math.BigInteger;
import java.util.Arrays;
import org.veilsum.crypto.Malformed;

/** Non-negative integers as big-endian fields of one width, so that each has exactly one encoding. */
public final class Unsigned {
    private Unsigned() {}

    public static byte[] encode(int width, BigInteger... values) {
        byte[] out = new byte[Math.multiplyExact(width, values.length)];
        for (int i = 0; i < values.length; i++) {
            if (values[i].signum() < 0 || values[i].bitLength() > 8 * width) {
                throw new IllegalArgumentException("a value does not fit in " + width + " bytes");
            }
            byte[] bytes = values[i].toByteArray();
            int length = Math.min(bytes.length, width);
            System.arraycopy(bytes, bytes.length - length, out, (i + 1) * width - length, length);
        }
        return out;
    }

    public static BigInteger[] decode(byte[] bytes, int width, int count) throws Malformed {
        if (bytes.length != (long) width * count) {
            throw new Malformed("expected " + count + " numbers of " + width + " bytes");
        }
        return split(bytes, width);
    }

    /** For bytes whose length is already known to be right. */
    public static BigInteger[] split(byte[] bytes, int width) {
        BigInteger[] values = new BigInteger[bytes.length / width];
        Arrays.setAll(values, i -> new BigInteger(1, bytes, i * width, width));
        return values;
    }
}
