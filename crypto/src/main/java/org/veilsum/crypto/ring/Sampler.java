package org.veilsum.crypto.ring;

import java.util.Arrays;
import org.veilsum.crypto.Prg;

/**
 * Random polynomials from one stream. Lengths are multiples of eight. No branch or address depends on a value that is
 * returned. An instance belongs to one thread.
 */
public final class Sampler {
    private final Prg prg;
    private byte[] random = new byte[0];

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
        Packing.unpackAdd(draw(Packing.bytes(out.length, bits)), 0, out.length, bits, out);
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
        Kernel kernel = Kernels.current();
        for (int left = 2 * eta; left > 0; left -= Long.SIZE) {
            int tosses = Math.min(left, Long.SIZE);
            long mask = -1L >>> (Long.SIZE - tosses);
            int count = tosses > Integer.SIZE ? out.length : out.length / 2;
            byte[] words = draw(Long.BYTES * count);
            kernel.addBitCounts(out, 0, count, words, mask, tosses / 2);
            if (count < out.length) {
                kernel.addBitCounts(out, count, count, words, mask << Integer.SIZE, tosses / 2);
            }
        }
    }

    private byte[] draw(int bytes) {
        if (random.length < bytes) {
            random = new byte[bytes];
        }
        prg.fill(random, 0, bytes);
        return random;
    }
}
