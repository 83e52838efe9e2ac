package org.veilsum.crypto.lattice;

import java.util.List;
import org.veilsum.crypto.Prg;

/** The joint key. Immutable. */
public final class PublicKey {
    private final Parameters parameters;
    private final Polynomial common;
    final Polynomial key;

    /**
     * One encrypted block.
     *
     * @param c0 the half that the key multiplies, whole and as evaluations
     * @param c1 the half that holds the values, truncated
     */
    public record Ciphertext(byte[] c0, byte[] c1) {}

    /** Joins the public parts of exactly the sites whose secrets were shared. */
    public PublicKey(Parameters parameters, byte[] publicSeed, List<byte[]> publicParts) {
        this.parameters = parameters;
        common = commonPolynomial(parameters, publicSeed);
        key = Polynomial.sum(parameters, parameters.degree, publicParts);
    }

    static Polynomial commonPolynomial(Parameters parameters, byte[] publicSeed) {
        return Polynomial.uniform(parameters, parameters.degree, publicSeed);
    }

    /** Encrypts up to a block of values. Any may be large, so long as the sum of all sites' fits a slot. */
    public Ciphertext encrypt(int[] values, int offset, int length, Prg prg, Scratch scratch) {
        scratch.recycle();
        Polynomial u = Polynomial.ternary(parameters, prg, scratch);
        byte[] c0 =
                Polynomial.error(parameters, prg, scratch).addProduct(common, u).encode();
        Polynomial c1 =
                u.multiply(key).toCoefficients().head(parameters.width(length)).addError(prg);
        parameters.radix.embed(values, offset, length, c1);
        return new Ciphertext(c0, parameters.radix.truncate(c1, parameters.coefficients(length)));
    }
}
