package org.veilsum.crypto.functional;

import java.math.BigInteger;
import java.util.Arrays;
import org.bouncycastle.util.BigIntegers;
import org.veilsum.crypto.Malformed;
import supranational.blst.P1;
import supranational.blst.P1_Affine;
import supranational.blst.P2;
import supranational.blst.Scalar;

/** Encodings and constants of BLS12-381. Beware that blst's operations overwrite their receiver. */
final class Curve {
    static final BigInteger ORDER =
            new BigInteger("73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001", 16);
    static final int SCALAR_BYTES = 32;
    static final int FIELD_BYTES = 48;

    /** Points travel uncompressed: a square root to decompress one costs twenty times as much as adding it. */
    static final int G1_BYTES = 2 * FIELD_BYTES;

    static final int G2_BYTES = 4 * FIELD_BYTES;

    private Curve() {}

    /** Multiplying by a {@code Scalar} takes the same time whatever its length; by a {@code BigInteger} it does not. */
    static Scalar scalar(BigInteger value) {
        return new Scalar().from_bendian(bytes(value));
    }

    static byte[] bytes(BigInteger scalar) {
        return BigIntegers.asUnsignedByteArray(SCALAR_BYTES, scalar);
    }

    /** A public multiple of the generator. */
    static P1 times(long multiple) {
        return P1.generator().mult(BigInteger.valueOf(Math.abs(multiple))).cneg(multiple < 0);
    }

    /** A point of the curve, which need not lie in G1. */
    static P1_Affine curvePoint(byte[] bytes, int index) throws Malformed {
        try {
            return new P1_Affine(Arrays.copyOfRange(bytes, index * G1_BYTES, (index + 1) * G1_BYTES));
        } catch (RuntimeException e) {
            throw new Malformed("a ciphertext is not a point of the curve");
        }
    }

    static P2 g2Point(byte[] bytes, int index) throws Malformed {
        P2 point;
        try {
            point = new P2(Arrays.copyOfRange(bytes, index * G2_BYTES, (index + 1) * G2_BYTES));
        } catch (RuntimeException e) {
            throw new Malformed("a partial key is not a point of the curve");
        }
        if (!point.in_group()) {
            throw new Malformed("a partial key is outside the group");
        }
        return point;
    }
}
