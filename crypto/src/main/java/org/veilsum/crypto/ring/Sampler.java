package org.veilsum.crypto.ring;

import java.util.Arrays;
import org.veilsum.crypto.Prg;

/**
 * Random polynomials from one stream. Lengths are multiples of eight. No branch or address depends on a value that is
 * returned. An instance belongs to one thread.
 */
public final class Sampler {
    private final Prg prg;

    /** Short, so that it stays in the first-level cache. */
    private final byte[] random = new byte[Long.BYTES * Kernel.PANEL];

    public Sampler(Prg prg) {
        this.prg = prg;
    }

    /** Fills with residues that are exactly uniform. */
    public void uniform(Ring ring, long[] out) {
        do {
            // Fewer than one value in 2^28 is too large, so drawing them all again costs nothing on average.
            Arrays.fill(out, 0);
            addBits(Modulus.BITS, out);
        } while (!ring.isReduced(out));
    }

    /** Adds values that are uniform in [0, 2^bits). */
    public void addBits(int bits, long[] out) {
        for (int from = 0; from < out.length; from += Kernel.PANEL) {
            int count = Math.min(Kernel.PANEL, out.length - from);
            prg.fill(random, 0, Packing.bytes(count, bits));
            Packing.unpackPanel(random, 0, count, bits, out, from);
        }
    }

    /** Fills with -1, 0 and 1, each with probability within 2^-32 of a third. */
    public void ternary(long[] out) {
        Arrays.fill(out, 0);
        addBits(Integer.SIZE, out);
        for (int i = 0; i < out.length; i++) {
            out[i] = ((3 * out[i]) >>> Integer.SIZE) - 1;
        }
    }

    /**
     * Adds centred binomial noise: the heads in 2 eta tosses, less eta. It lies in [-eta, eta] and has variance eta/2.
     * The length is a multiple of 16.
     */
    public void addBinomial(int eta, long[] out) {
        for (int left = 2 * eta; left > 0; left -= Long.SIZE) {
            addHeads(Math.min(left, Long.SIZE), out);
        }
    }

    /** Adds the heads in up to 64 tosses, less half of the tosses. Up to 32 need only half a word. */
    private void addHeads(int tosses, long[] out) {
        Kernel kernel = Kernels.current();
        long mask = -1L >>> (Long.SIZE - tosses);
        int words = tosses > Integer.SIZE ? out.length : out.length / 2;
        for (int from = 0; from < words; from += Kernel.PANEL) {
            int count = Math.min(Kernel.PANEL, words - from);
            prg.fill(random, 0, Long.BYTES * count);
            kernel.addBitCounts(out, from, count, random, mask, tosses / 2);
            if (words < out.length) {
                kernel.addBitCounts(out, words + from, count, random, mask << Integer.SIZE, tosses / 2);
            }
        }
    }
}
