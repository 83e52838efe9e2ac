package org.veilsum.crypto.lattice;

import java.util.Arrays;
import java.util.List;
import org.veilsum.crypto.Prg;
import org.veilsum.crypto.ring.Modulus;
import org.veilsum.crypto.ring.Packing;
import org.veilsum.crypto.ring.Sampler;

/** A ring element, or its first coefficients, as residues modulo each prime. Operations change it and return it. */
final class Polynomial {
    private static final int SMUDGING_DRAWS = 4;
    private static final int SMUDGING_LOW_BITS = 40;

    final Parameters parameters;
    final long[][] residues;

    /** Where the residues and all temporaries come from. */
    final Scratch scratch;

    /** Zero. */
    Polynomial(Parameters parameters, int width) {
        this(parameters, width, new Scratch());
    }

    Polynomial(Parameters parameters, int width, Scratch scratch) {
        this.parameters = parameters;
        this.scratch = scratch;
        residues = new long[parameters.rings.size()][];
        for (int k = 0; k < residues.length; k++) {
            residues[k] = scratch.zeros(width);
        }
    }

    static Polynomial uniform(Parameters parameters, int width, byte[] seed) {
        Polynomial result = new Polynomial(parameters, width);
        Sampler sampler = new Sampler(Prg.expand(seed));
        for (int k = 0; k < result.residues.length; k++) {
            sampler.uniform(parameters.rings.get(k), result.residues[k]);
        }
        return result;
    }

    /** A secret, as evaluations. */
    static Polynomial ternary(Parameters parameters, Prg prg, Scratch scratch) {
        Polynomial result = new Polynomial(parameters, parameters.degree, scratch);
        new Sampler(prg).ternary(result.residues[0]);
        return result.spreadAndEvaluate();
    }

    /** An error, as evaluations. */
    static Polynomial error(Parameters parameters, Prg prg, Scratch scratch) {
        Polynomial result = new Polynomial(parameters, parameters.degree, scratch);
        new Sampler(prg).addBinomial(Parameters.ETA, result.residues[0]);
        return result.spreadAndEvaluate();
    }

    /** The first row holds small signed coefficients, which are the same for every prime. */
    private Polynomial spreadAndEvaluate() {
        for (int k = residues.length - 1; k >= 0; k--) {
            System.arraycopy(residues[0], 0, residues[k], 0, width());
            parameters.rings.get(k).forward(residues[k]);
        }
        return this;
    }

    /** The sum of encoded polynomials. */
    static Polynomial sum(Parameters parameters, int width, List<byte[]> encoded) {
        return new Polynomial(parameters, width).read(encoded);
    }

    /** Turns zero into the sum of encoded polynomials. */
    Polynomial read(List<byte[]> encoded) {
        int each = Packing.bytes(width(), Modulus.BITS);
        for (int k = 0; k < residues.length; k++) {
            for (byte[] bytes : encoded) {
                requireLength(bytes, parameters.exactBytes(width()));
                Packing.unpackAdd(bytes, k * each, width(), Modulus.BITS, residues[k]);
            }
            if (encoded.size() > 1) {
                parameters.rings.get(k).reduce(residues[k]);
            }
        }
        return this;
    }

    static Polynomial decode(Parameters parameters, int width, byte[] encoded) {
        return sum(parameters, width, List.of(encoded));
    }

    static void requireLength(byte[] bytes, int expected) {
        if (bytes.length != expected) {
            throw new IllegalArgumentException("a block has " + bytes.length + " bytes, not " + expected);
        }
    }

    int width() {
        return residues[0].length;
    }

    byte[] encode() {
        byte[] encoded = new byte[parameters.exactBytes(width())];
        for (int k = 0; k < residues.length; k++) {
            Packing.pack(residues[k], width(), 0, Modulus.BITS, encoded, k * (encoded.length / residues.length));
        }
        return encoded;
    }

    /** Adds a small multiple of as many of the other's coefficients as this has. */
    Polynomial add(int factor, Polynomial other) {
        for (int k = 0; k < residues.length; k++) {
            parameters.rings.get(k).scaleAdd(residues[k], other.residues[k], factor, residues[k]);
        }
        return this;
    }

    /** Adds a multiple of the other; the factor is given by its residues. */
    Polynomial add(long[] factor, Polynomial other) {
        for (int k = 0; k < residues.length; k++) {
            parameters.rings.get(k).scaleAdd(residues[k], other.residues[k], factor[k], residues[k]);
        }
        return this;
    }

    /** Adds a multiple of small signed integers; the factor is given by its residues. */
    Polynomial add(long[] factor, long[] integers) {
        for (int k = 0; k < residues.length; k++) {
            parameters.rings.get(k).scaleAdd(residues[k], integers, factor[k], residues[k]);
        }
        return this;
    }

    /** Adds centred binomial noise to coefficients. */
    Polynomial addError(Prg prg) {
        long[] error = scratch.zeros(width());
        new Sampler(prg).addBinomial(Parameters.ETA, error);
        for (int k = 0; k < residues.length; k++) {
            parameters.rings.get(k).scaleAdd(residues[k], error, 1, residues[k]);
        }
        return this;
    }

    /**
     * Adds smudging noise. A single uniform draw would hide a shift only in proportion to its width, over every
     * coefficient ever decrypted; the smooth sum of four hides it in proportion to the square root of their number.
     */
    Polynomial addSmudging(Prg prg) {
        Sampler sampler = new Sampler(prg);
        long[] low = scratch.zeros(width());
        long[] high = scratch.zeros(width());
        int highBits = parameters.beta + 1 - SMUDGING_LOW_BITS;
        Arrays.fill(high, -((long) SMUDGING_DRAWS << (highBits - 1)));
        for (int draw = 0; draw < SMUDGING_DRAWS; draw++) {
            sampler.addBits(SMUDGING_LOW_BITS, low);
            sampler.addBits(highBits, high);
        }
        for (int k = 0; k < residues.length; k++) {
            parameters.rings.get(k).scaleAdd(residues[k], high, 1L << SMUDGING_LOW_BITS, residues[k]);
            parameters.rings.get(k).scaleAdd(residues[k], low, 1, residues[k]);
        }
        return this;
    }

    /** Adds, or with sign -1 subtracts, what {@link #uniform} makes of each seed. */
    Polynomial addUniform(int sign, List<byte[]> seeds) {
        long[] drawn = scratch.zeros(width());
        for (byte[] seed : seeds) {
            Sampler sampler = new Sampler(Prg.expand(seed));
            for (int k = 0; k < residues.length; k++) {
                sampler.uniform(parameters.rings.get(k), drawn);
                parameters.rings.get(k).scaleAdd(residues[k], drawn, sign, residues[k]);
            }
        }
        return this;
    }

    /** Multiplies by a number that is given by its residues. */
    Polynomial scale(long[] factor) {
        for (int k = 0; k < residues.length; k++) {
            parameters.rings.get(k).scale(residues[k], residues[k], factor[k]);
        }
        return this;
    }

    /** Keeps the first coefficients. */
    Polynomial head(int width) {
        if (width < width()) {
            Arrays.setAll(residues, k -> Arrays.copyOf(residues[k], width));
        }
        return this;
    }

    /** Multiplies evaluations by evaluations. */
    Polynomial multiply(Polynomial other) {
        for (int k = 0; k < residues.length; k++) {
            parameters.rings.get(k).multiply(residues[k], residues[k], other.residues[k]);
        }
        return this;
    }

    /** Adds the product of evaluations. */
    Polynomial addProduct(Polynomial a, Polynomial b) {
        long[] product = scratch.zeros(width());
        for (int k = 0; k < residues.length; k++) {
            parameters.rings.get(k).multiply(product, a.residues[k], b.residues[k]);
            parameters.rings.get(k).scaleAdd(residues[k], product, 1, residues[k]);
        }
        return this;
    }

    Polynomial toCoefficients() {
        for (int k = 0; k < residues.length; k++) {
            parameters.rings.get(k).inverse(residues[k]);
        }
        return this;
    }
}
