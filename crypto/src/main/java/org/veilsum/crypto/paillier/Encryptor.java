package org.veilsum.crypto.paillier;

import java.math.BigInteger;
import java.util.Arrays;
import org.veilsum.crypto.Prg;
import org.veilsum.crypto.residue.FixedBases;
import org.veilsum.crypto.residue.Modulus;

/** Encrypts as (1 + MN)(h^N)^a, with a table of the powers of h^N. Safe to share among threads. */
public final class Encryptor {
    /** The best known attack on a short exponent takes the square root of its range. */
    private static final int EXPONENT_BITS = 256;

    private final Modulus modulus;
    private final FixedBases blinding;

    public Encryptor(PublicKey key) {
        modulus = key.modulus();
        blinding = modulus.fix(EXPONENT_BITS, key.blindingBase());
    }

    public BigInteger[] encrypt(BigInteger[] blocks, Prg prg) {
        BigInteger[] exponents = new BigInteger[blocks.length];
        Arrays.setAll(exponents, _ -> prg.bits(EXPONENT_BITS));
        BigInteger[] ciphertext = blinding.pow(exponents);
        Arrays.setAll(ciphertext, block -> modulus.shift(ciphertext[block], blocks[block]));
        return ciphertext;
    }
}
