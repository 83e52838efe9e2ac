package org.veilsum.crypto.lattice;

import java.util.ArrayList;
import java.util.List;

/**
 * What one holder has from several dealers, which adds up to its share of the sum of their secrets.
 *
 * <p>They can be spent once. Two partial decryptions with one noise share differ by a known multiple of the key share.
 */
public final class Shares {
    private final List<byte[]> sent = new ArrayList<>();
    private final List<byte[]> seeds = new ArrayList<>();
    private boolean spent;

    /** A share that was sent, or the holder's own. */
    public void add(byte[] share) {
        sent.add(share);
    }

    /** A share that the dealer did not send, since both can expand it. */
    public void addSeed(byte[] seed) {
        seeds.add(seed);
    }

    Polynomial spend(Parameters parameters, int width) {
        if (spent) {
            throw new IllegalStateException("shares serve once");
        }
        spent = true;
        return Polynomial.sum(parameters, width, sent).addUniform(1, seeds);
    }
}
