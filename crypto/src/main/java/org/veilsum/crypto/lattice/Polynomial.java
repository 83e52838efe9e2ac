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

    /** Zero. */
    Polynomial(Parameters parameters, int width) {
        this.parameters = parameters;
        residues = new long[parameters.rings.size()][width];
    }

    static Polynomial uniform(Parameters parameters, int width, Prg prg) {
        Polynomial result = new Polynomial(parameters, width);
        Sampler sampler = new Sampler(prg);
        for (int k = 0; k < result.residues.length; k++) {
            sampler.uniform(parameters.rings.get(k), result.residues[k]);
        }
        return result;
    }

    /** A secret, as evaluations. */
    static Polynomial ternary(Parameters parameters, Prg prg) {
        long[] small = new long[parameters.degree];
        new Sampler(prg).ternary(small);
        return evaluationsOf(parameters, small);
    }

    /** An error, as evaluations. */
    static Polynomial error(Parameters parameters, Prg prg) {
        long[] small = new long[parameters.degree];
        new Sampler(prg).addBinomial(Parameters.ETA, small);
        return evaluationsOf(parameters, small);
    }

    private static Polynomial evaluationsOf(Parameters parameters, long[] small) {
        Polynomial result = new Polynomial(parameters, small.length);
        for (int k = 0; k < result.residues.length; k++) {
            System.arraycopy(small, 0, result.residues[k], 0, small.length);
            parameters.rings.get(k).forward(result.residues[k]);
        }
        return result;
    }

    /**
     * Smudging noise. A single uniform draw would hide a shift only in proportion to its width, over every coefficient
     * ever decrypted; the smooth sum of four hides it in proportion to the square root of their number.
     */
    static Polynomial smudging(Parameters parameters, int width, Prg prg) {
        Sampler sampler = new Sampler(prg);
        long[] low = new long[width];
        long[] high = new long[width];
        int highBits = parameters.beta + 1 - SMUDGING_LOW_BITS;
        Arrays.fill(high, -((long) SMUDGING_DRAWS << (highBits - 1)));
        for (int draw = 0; draw < SMUDGING_DRAWS; draw++) {
            sampler.addBits(SMUDGING_LOW_BITS, low);
            sampler.addBits(highBits, high);
        }
        Polynomial result = new Polynomial(parameters, width);
        for (int k = 0; k < result.residues.length; k++) {
            parameters.rings.get(k).scaleAdd(result.residues[k], high, 1L << SMUDGING_LOW_BITS, low);
        }
        return result;
    }

    /** The sum of encoded polynomials. */
    static Polynomial sum(Parameters parameters, int width, List<byte[]> encoded) {
        Polynomial result = new Polynomial(parameters, width);
        int each = Packing.bytes(width, Modulus.BITS);
        for (int k = 0; k < result.residues.length; k++) {
            for (byte[] bytes : encoded) {
                requireLength(bytes, parameters.exactBytes(width));
                Packing.unpackAdd(bytes, k * each, width, Modulus.BITS, result.residues[k]);
            }
            parameters.rings.get(k).reduce(result.residues[k]);
        }
        return result;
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

    /** Adds small signed integers. */
    Polynomial add(long[] integers) {
        for (int k = 0; k < residues.length; k++) {
            parameters.rings.get(k).scaleAdd(residues[k], integers, 1, residues[k]);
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
        return setProduct(this, other);
    }

    Polynomial setProduct(Polynomial a, Polynomial b) {
        for (int k = 0; k < residues.length; k++) {
            parameters.rings.get(k).multiply(residues[k], a.residues[k], b.residues[k]);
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
