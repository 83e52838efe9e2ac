package org.veilsum.crypto.functional;

import java.util.ArrayList;
import java.util.List;
import org.veilsum.crypto.Hash;
import supranational.blst.P1;
import supranational.blst.Scalar;

/**
 * Two points of unknown logarithm for each coordinate (RFC 9380). Under one key no two coordinates may share a label,
 * or the difference of their ciphertexts would be that of their plaintexts. Different keys may, so the points are
 * hashed once and kept. An instance belongs to one thread.
 */
public final class Labels {
    private static final String SUITE = "VEILSUM-V01-CS01-with-BLS12381G1_XMD:SHA-256_SSWU_RO_";

    /** About 20 MB. Later coordinates are hashed each time. */
    private static final int KEPT = 1 << 16;

    private final byte[] context;
    private final List<Label> kept = new ArrayList<>();

    public Labels(byte[] context) {
        this.context = context.clone();
    }

    Label at(int coordinate) {
        if (coordinate < kept.size()) {
            return kept.get(coordinate);
        }
        Label label = new Label(hash(coordinate, 0), hash(coordinate, 1));
        if (coordinate == kept.size() && coordinate < KEPT) {
            kept.add(label);
        }
        return label;
    }

    private P1 hash(int coordinate, int component) {
        byte[] message = Hash.of("functional label")
                .add(context)
                .add(coordinate)
                .add(component)
                .done();
        return new P1().hash_to(message, SUITE);
    }

    record Label(P1 first, P1 second) {
        /** The inner product with a key, as a new point. */
        P1 times(Scalar firstKey, Scalar secondKey) {
            return first.dup().mult(firstKey).add(second.dup().mult(secondKey));
        }
    }
}
