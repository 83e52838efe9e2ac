package org.veilsum.crypto.bcp;

import java.math.BigInteger;
import java.util.Arrays;
import org.veilsum.crypto.residue.Modulus;

/**
 * Blocks under a vector of J keys: block k is the pair a[k / J], b[k] under key k mod J. Both arrays hold units, as
 * {@link Modulus#decode} ensures.
 */
public record Ciphertext(BigInteger[] a, BigInteger[] b) {
    /** How many A serve so many blocks under a vector of so many keys. */
    public static int groups(int blocks, int width) {
        return Math.ceilDiv(blocks, width);
    }

    /** Adds m[k] to the plaintext under b[k]. It needs no key, and draws no new randomness. */
    public static BigInteger[] plus(Modulus modulus, BigInteger[] b, BigInteger[] m) {
        BigInteger[] shifted = new BigInteger[b.length];
        Arrays.setAll(shifted, k -> modulus.shift(b[k], m[k]));
        return shifted;
    }
}
