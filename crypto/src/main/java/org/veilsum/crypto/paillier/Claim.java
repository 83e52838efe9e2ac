package org.veilsum.crypto.paillier;

import java.math.BigInteger;
import java.util.Arrays;
import org.veilsum.crypto.Hash;
import org.veilsum.crypto.Prg;

/**
 * The claim that a holder raised every block to its share, and Shoup's proof of equal logarithms for it.
 *
 * <p>One proof covers all blocks: they are folded into one with weights hashed from the whole claim. That is sound
 * among the squares mod N, whose order has no small factor.
 */
final class Claim {
    static final int SECURITY_BITS = 128;

    private final PublicKey key;
    private final BigInteger n;
    private final int holder;
    private final BigInteger[] roots;
    private final byte[] digest;
    private final BigInteger base;

    record Proof(BigInteger challenge, BigInteger response) {}

    Claim(PublicKey key, int holder, BigInteger[] ciphertext, BigInteger[] roots, byte[] context) {
        this.key = key;
        this.n = key.modulus().n();
        this.holder = holder;
        this.roots = roots;
        BigInteger[] residues = Arrays.stream(ciphertext).map(c -> c.mod(n)).toArray(BigInteger[]::new);
        this.digest = Hash.of("paillier partial")
                .add(context)
                .add(key.encode())
                .add(holder)
                .add(key.encodeUnits(residues))
                .add(key.encodeUnits(roots))
                .done();
        this.base = fold(residues).modPow(key.factorial().shiftLeft(2), n);
    }

    /** The nonce is longer than challenge * share by enough to hide it, and the response one bit longer again. */
    static int responseBits(PublicKey key) {
        return key.modulus().bits() + 2 * SECURITY_BITS + 1;
    }

    Proof prove(BigInteger share, Prg prg) {
        BigInteger nonce = prg.bits(responseBits(key) - 1);
        BigInteger challenge = challenge(key.verificationBase().modPow(nonce, n), base.modPow(nonce, n));
        return new Proof(challenge, challenge.multiply(share).add(nonce));
    }

    boolean isProvedBy(Proof proof) {
        BigInteger first = commitment(key.verificationBase(), key.verificationKey(holder), proof);
        BigInteger second = commitment(base, fold(roots).modPow(BigInteger.TWO, n), proof);
        return challenge(first, second).equals(proof.challenge());
    }

    private BigInteger commitment(BigInteger generator, BigInteger power, Proof proof) {
        return generator
                .modPow(proof.response(), n)
                .multiply(power.modPow(proof.challenge().negate(), n))
                .mod(n);
    }

    private BigInteger challenge(BigInteger first, BigInteger second) {
        byte[] hash = Hash.of("paillier challenge")
                .add(digest)
                .add(key.encodeUnits(first, second))
                .done();
        return new BigInteger(1, hash, 0, SECURITY_BITS / 8);
    }

    private BigInteger fold(BigInteger[] units) {
        Prg weights = Prg.expand(digest);
        BigInteger folded = BigInteger.ONE;
        for (BigInteger unit : units) {
            folded =
                    folded.multiply(unit.modPow(weights.bits(SECURITY_BITS), n)).mod(n);
        }
        return folded;
    }
}
