package org.veilsum.crypto.functional;

import java.util.List;
import org.veilsum.crypto.Malformed;
import supranational.blst.P1;

/** One site's points, each known to lie on the curve. */
public final class Ciphertext {
    private final byte[] points;

    Ciphertext(byte[] points) {
        this.points = points;
    }

    public static Ciphertext decode(Layout layout, byte[] bytes) throws Malformed {
        if (bytes.length != layout.ciphertextBytes()) {
            throw new Malformed("a ciphertext has the wrong length");
        }
        for (int point = 0; point < layout.points(); point++) {
            Curve.curvePoint(bytes, point);
        }
        return new Ciphertext(bytes);
    }

    /** Not a copy. */
    public byte[] bytes() {
        return points;
    }

    /** Only the sum goes on into a pairing or a logarithm, so one subgroup check serves all its terms. */
    static P1 sum(List<Ciphertext> ciphertexts, int point) throws Malformed {
        P1 sum = new P1();
        for (Ciphertext ciphertext : ciphertexts) {
            sum.add(Curve.curvePoint(ciphertext.points, point));
        }
        if (!sum.in_group()) {
            throw new Malformed("a ciphertext is outside the group");
        }
        return sum;
    }
}
