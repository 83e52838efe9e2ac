package org.veilsum.crypto.lattice;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.veilsum.crypto.ring.Fields;
import org.veilsum.crypto.ring.Modulus;
import org.veilsum.crypto.ring.Packing;
import org.veilsum.crypto.ring.Ring;

/**
 * A ring, a plaintext layout and the noise that goes with them, for sums over up to 128 sites at 128-bit security.
 *
 * <p>With 128 decryptors and 128 contributors, smudging takes at most half of the room Delta/2 that rounding leaves, and
 * truncation at most a quarter. The ciphertexts' own noise is below 2^33 and does not count beside them.
 */
public final class Parameters {
    /** Errors are centred binomial with deviation 3.24. */
    static final int ETA = 21;

    final int degree;
    final List<Ring> rings;
    final int slots;
    final int slotBits;

    /** Smudging noise is the sum of four draws from [-2^beta, 2^beta). */
    final int beta;

    final Radix radix;
    private final long lifetime;

    private Parameters(int degree, int primes, int slots, int slotBits, int beta, long lifetime) {
        this.degree = degree;
        rings = IntStream.range(0, primes)
                .mapToObj(prime -> new Ring(degree, prime))
                .toList();
        this.slots = slots;
        this.slotBits = slotBits;
        this.beta = beta;
        this.lifetime = lifetime;
        radix = new Radix(rings, slots, slotBits);
    }

    /** For the keys of masks: degree 4096, a 100-bit modulus, one 14-bit value in a coefficient. */
    public static Parameters forKeys() {
        return ForKeys.SET;
    }

    /** For the vector itself: degree 8192, a 200-bit modulus, four 30-bit values in a coefficient. */
    public static Parameters forVectors() {
        return ForVectors.SET;
    }

    /**
     * How many coefficients one site may help to decrypt under one key. All that is then decrypted is within statistical
     * distance 2^-40 of something that does not depend on the key, even if twice as many are decrypted in all.
     */
    public long lifetime() {
        return lifetime;
    }

    public int valuesPerBlock() {
        return degree * slots;
    }

    /** The coefficients that hold this many values. No others are sent of c1, or ever decrypted. */
    public int coefficients(int values) {
        return Math.ceilDiv(values, slots);
    }

    /** The size of c0, of a public key and of a key share. */
    public int polynomialBytes() {
        return exactBytes(degree);
    }

    /** The size of a noise share for this many values, and of a partial decryption that uses one. */
    public int sharedBytes(int values) {
        return exactBytes(width(values));
    }

    /** The size of c1 for this many values, and of a masked partial decryption. */
    public int truncatedBytes(int values) {
        return radix.bytes(coefficients(values));
    }

    /** The fields of a ciphertext for this many values: those of c0, one stretch for each prime, then those of c1. */
    public List<Fields> fields(int values) {
        return Stream.concat(
                        rings.stream()
                                .map(ring -> new Fields(
                                        degree, Modulus.BITS, ring.modulus().value())),
                        IntStream.range(1, rings.size())
                                .mapToObj(digit -> new Fields(coefficients(values), radix.bits(digit), 0)))
                .toList();
    }

    /** The coefficients that are computed for this many values: as many as hold them, in whole vectors. */
    int width(int values) {
        return 16 * Math.ceilDiv(coefficients(values), 16);
    }

    int exactBytes(int width) {
        return rings.size() * Packing.bytes(width, Modulus.BITS);
    }

    // A study uses one set, so it should not wait for the other's tables.
    private static final class ForKeys {
        static final Parameters SET = new Parameters(4096, 2, 1, 14, 75, 1L << 40);
    }

    private static final class ForVectors {
        static final Parameters SET = new Parameters(8192, 4, 4, 30, 69, 1L << 28);
    }
}
