package org.veilsum.crypto.functional;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import org.veilsum.crypto.Prg;
import supranational.blst.P1;
import supranational.blst.Scalar;

/**
 * One site's vector under a key drawn for it. Keys are not tied to labels, so a key that served twice would open old
 * ciphertexts, and two partial keys of one key could single the site out. This class allows neither.
 */
public final class Encryption {
    /** Added to every plaintext and taken off as a point, so that all have the same sign and length. */
    private static final long OFFSET = 3L << Layout.MAX_BITS;

    private final KeyVector key;
    private final Ciphertext ciphertext;
    private boolean released;

    public Encryption(Labels labels, Layout layout, int[] values, Prg prg) {
        if (values.length != layout.length()) {
            throw new IllegalArgumentException("expected " + layout.length() + " values, not " + values.length);
        }
        key = KeyVector.random(prg);
        Scalar first = Curve.scalar(key.first());
        Scalar second = Curve.scalar(key.second());
        P1 lessOffset = Curve.times(-OFFSET);
        ByteBuffer out = ByteBuffer.allocate(layout.ciphertextBytes());
        for (int point = 0; point < layout.points(); point++) {
            P1 plaintext = P1.generator()
                    .mult(BigInteger.valueOf(layout.pack(values, point) + OFFSET))
                    .add(lessOffset);
            out.put(labels.at(point).times(first, second).add(plaintext).serialize());
        }
        ciphertext = new Ciphertext(out.array());
    }

    public Ciphertext ciphertext() {
        return ciphertext;
    }

    /** Shares of the key, in the holders' order, from which others can finish the sum without this site. */
    public List<KeyVector> keyShares(int threshold, int holders, Prg prg) {
        return key.share(threshold, holders, prg);
    }

    public byte[] partialKey(Form<?> form, ZeroSum zeroSum) {
        if (released) {
            throw new IllegalStateException("a key gives one partial key");
        }
        released = true;
        return form.partialKey(key, zeroSum);
    }
}
