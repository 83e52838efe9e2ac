package org.veilsum.crypto.paillier;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import org.bouncycastle.util.BigIntegers;
import org.veilsum.crypto.Malformed;
import org.veilsum.crypto.residue.Modulus;
import org.veilsum.crypto.residue.Unsigned;
import org.veilsum.crypto.shamir.Interpolation;

/** One holder's partial decryption of every block of a ciphertext, with its proof. */
public final class Partial {
    private static final int CHALLENGE_BYTES = Claim.SECURITY_BITS / 8;

    private final BigInteger[] roots;
    private final Claim.Proof proof;

    Partial(BigInteger[] roots, Claim.Proof proof) {
        this.roots = roots;
        this.proof = proof;
    }

    public static int bytes(PublicKey key, int blocks) {
        return Math.multiplyExact(blocks, key.unitBytes()) + CHALLENGE_BYTES + responseBytes(key);
    }

    public static Partial decode(PublicKey key, int blocks, byte[] bytes) throws Malformed {
        if (bytes.length != bytes(key, blocks)) {
            throw new Malformed("a partial decryption has the wrong length");
        }
        int proofAt = blocks * key.unitBytes();
        return new Partial(
                PublicKey.units(key.modulus(), Arrays.copyOf(bytes, proofAt), blocks),
                new Claim.Proof(
                        new BigInteger(1, bytes, proofAt, CHALLENGE_BYTES),
                        new BigInteger(1, bytes, proofAt + CHALLENGE_BYTES, responseBytes(key))));
    }

    public byte[] encode(PublicKey key) {
        return ByteBuffer.allocate(bytes(key, roots.length))
                .put(key.encodeUnits(roots))
                .put(Unsigned.encode(CHALLENGE_BYTES, proof.challenge()))
                .put(Unsigned.encode(responseBytes(key), proof.response()))
                .array();
    }

    public boolean isProved(PublicKey key, int holder, BigInteger[] ciphertext, byte[] context) {
        return new Claim(key, holder, key.bases(ciphertext), roots, context).isProvedBy(proof);
    }

    /**
     * The plaintext blocks. They are right even if no proof was checked, so proofs are needed only to say whose partial
     * made this fail.
     *
     * @param partials by holder
     * @throws Malformed if they are too few, or one is wrong
     */
    public static BigInteger[] combine(PublicKey key, BigInteger[] ciphertext, Map<Integer, Partial> partials)
            throws Malformed {
        Modulus modulus = key.modulus();
        BigInteger n = modulus.n();
        Interpolation interpolation = Interpolation.among(partials.keySet());
        BigInteger multiple = interpolation.scale().multiply(key.factorial()).shiftLeft(2);
        BigInteger[] inverseRoots = new BigInteger[ciphertext.length];
        Arrays.setAll(inverseRoots, block -> inverseRoot(n, interpolation, partials, block));
        BigInteger[] stripped = modulus.multiply(
                modulus.pow(ciphertext, multiple, multiple.bitLength()), modulus.pow(inverseRoots, n, modulus.bits()));
        BigInteger divisor = multiple.modInverse(n);
        BigInteger[] plaintext = new BigInteger[ciphertext.length];
        for (int block = 0; block < plaintext.length; block++) {
            plaintext[block] = modulus.log(stripped[block]).multiply(divisor).mod(n);
        }
        return plaintext;
    }

    /** 1/w. The terms are gathered by sign, so that one inversion serves them all. */
    private static BigInteger inverseRoot(
            BigInteger n, Interpolation interpolation, Map<Integer, Partial> partials, int block) {
        BigInteger positive = BigInteger.ONE;
        BigInteger negative = BigInteger.ONE;
        for (var partial : partials.entrySet()) {
            BigInteger weight = interpolation.weight(partial.getKey());
            BigInteger term =
                    partial.getValue().roots[block].modPow(weight.abs().shiftLeft(1), n);
            if (weight.signum() > 0) {
                positive = positive.multiply(term).mod(n);
            } else {
                negative = negative.multiply(term).mod(n);
            }
        }
        return negative.multiply(BigIntegers.modOddInverseVar(n, positive)).mod(n);
    }

    private static int responseBytes(PublicKey key) {
        return Math.ceilDiv(Claim.nonceBits(key) + 1, 8);
    }
}
