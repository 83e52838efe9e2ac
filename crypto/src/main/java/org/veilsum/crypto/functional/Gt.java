package org.veilsum.crypto.functional;

import java.nio.ByteBuffer;
import supranational.blst.P1;
import supranational.blst.P2;
import supranational.blst.PT;

/** The group of the pairing's values. */
final class Gt implements Group<PT> {
    private final PT generator = pair(P1.generator());

    /** blst has neither inverses nor powers in GT. */
    private final PT inverse = pair(P1.generator().neg());

    private static PT pair(P1 point) {
        return new PT(point, P2.generator()).final_exp();
    }

    @Override
    public PT times(long multiple) {
        long magnitude = Math.abs(multiple);
        PT power = PT.one();
        for (long bit = Long.highestOneBit(magnitude); bit != 0; bit >>>= 1) {
            power.sqr();
            if ((magnitude & bit) != 0) {
                power.mul(multiple < 0 ? inverse : generator);
            }
        }
        return power;
    }

    @Override
    public PT addTo(PT target, PT term) {
        return target.mul(term);
    }

    @Override
    public boolean equal(PT one, PT other) {
        return one.is_equal(other);
    }

    /** The low bits of the constant term. Inverting is conjugating here, which leaves that term alone. */
    @Override
    public long fingerprint(PT element) {
        return ByteBuffer.wrap(element.to_bendian()).getLong(Curve.FIELD_BYTES - Long.BYTES);
    }
}
