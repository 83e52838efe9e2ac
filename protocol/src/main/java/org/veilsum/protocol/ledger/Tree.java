package org.veilsum.protocol.ledger;

import java.io.ByteArrayOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.List;
import org.veilsum.crypto.Hash;

/** A SHA-256 Merkle tree. Zeros stand in for a missing sibling, so all paths have one length. */
final class Tree {
    private final List<List<byte[]>> levels = new ArrayList<>();

    Tree(List<byte[]> leaves) {
        levels.add(leaves);
        while (levels.getLast().size() > 1) {
            List<byte[]> below = levels.getLast();
            List<byte[]> level = new ArrayList<>();
            for (int i = 0; i < below.size(); i += 2) {
                level.add(sha256(below.get(i), node(below, i + 1)));
            }
            levels.add(level);
        }
    }

    byte[] root() {
        return node(levels.getLast(), 0);
    }

    /** The siblings from the leaf upwards. */
    byte[] path(int leaf) {
        ByteArrayOutputStream path = new ByteArrayOutputStream();
        for (int level = 0; level + 1 < levels.size(); level++) {
            path.writeBytes(node(levels.get(level), (leaf >> level) ^ 1));
        }
        return path.toByteArray();
    }

    /** The plain hash of the pieces end to end, as the contract computes it. */
    static byte[] sha256(byte[]... pieces) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            for (byte[] piece : pieces) {
                digest.update(piece);
            }
            return digest.digest();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }

    private static byte[] node(List<byte[]> level, int index) {
        return index < level.size() ? level.get(index) : new byte[Hash.BYTES];
    }
}
