package org.veilsum.crypto.lattice;

import java.util.function.IntFunction;
import org.veilsum.crypto.Prg;

/**
 * One site's part in making a key.
 *
 * @param publicPart -(a s_u + e_u). Every site must commit to its own before it sees another's, or the last could choose
 *     one that cancels the rest.
 * @param shares the shares of s_u, which itself is not kept
 */
public record KeyPart(byte[] publicPart, Dealer.Dealing shares) {
    /** The public seed gives the polynomial a, and is the same at all sites. */
    public static KeyPart generate(
            Parameters parameters, byte[] publicSeed, Dealer dealer, IntFunction<byte[]> shareSeeds, Prg prg) {
        Polynomial secret = Polynomial.ternary(parameters, prg, new Scratch());
        Polynomial product = PublicKey.commonPolynomial(parameters, publicSeed).multiply(secret);
        // The error is symmetric, so its sign does not matter.
        Polynomial publicPart = Polynomial.error(parameters, prg, new Scratch()).add(-1, product);
        return new KeyPart(publicPart.encode(), dealer.deal(secret, shareSeeds));
    }
}
