package org.veilsum.crypto.paillier;

import java.math.BigInteger;
import java.util.Arrays;
import org.veilsum.crypto.Hash;
import org.veilsum.crypto.Prg;

/**
 * The claim that a holder raised every block's base to its share, and Shoup's proof of equal logarithms for it.
 *
 * <p>One proof covers all blocks: they are folded into one with weights hashed from the whole claim. That is sound
 * among the squares mod N, whose order has no small factor.
 */
final class Claim {
    static final int SECURITY_BITS = 128;

    private final PublicKey key;
    private final BigInteger n;
    private final int holder;
    private final BigInteger[] bases;
    private final BigInteger[] roots;
    private final byte[] digest;

    record Proof(BigInteger challenge, BigInteger response) {}

    Claim(PublicKey key, int holder, BigInteger[] bases, BigInteger[] roots, byte[] context) {
        this.key = key;
        this.n = key.modulus().n();
        this.holder = holder;
        this.bases = bases;
        this.roots = roots;
        this.digest = Hash.of("paillier partial")
                .add(context)
                .add(key.encode())
                .add(holder)
                .add(key.encodeUnits(bases))
                .add(key.encodeUnits(roots))
                .done();
    }

    /** A nonce is longer than challenge * share by enough to hide it. */
    static int nonceBits(PublicKey key) {
        return key.modulus().bits() + 2 * SECURITY_BITS;
    }

    Proof prove(BigInteger share, BigInteger nonce) {
        BigInteger[] commitments = key.modulus()
                .powModN(
                        new BigInteger[] {key.verificationBase(), fold(bases)},
                        new BigInteger[] {nonce, nonce},
                        nonceBits(key));
        return prove(share, nonce, commitments[0], commitments[1]);
    }

    /** For a prover that has already raised v, and the folded bases, to the nonce. */
    Proof prove(BigInteger share, BigInteger nonce, BigInteger first, BigInteger second) {
        BigInteger challenge = challenge(first, second);
        return new Proof(challenge, challenge.multiply(share).add(nonce));
    }

    boolean isProvedBy(Proof proof) {
        BigInteger first = commitment(key.verificationBase(), key.verificationKey(holder), proof);
        BigInteger second = commitment(fold(bases), fold(roots), proof);
        return challenge(first, second).equals(proof.challenge());
    }

    /** A square, so that an element of order two can neither spoil a proof nor hide in one. */
    BigInteger fold(BigInteger[] units) {
        Prg prg = Prg.expand(digest);
        BigInteger[] weights = new BigInteger[units.length];
        Arrays.setAll(weights, _ -> prg.bits(SECURITY_BITS).shiftLeft(1));
        return Arrays.stream(key.modulus().powModN(units, weights, SECURITY_BITS + 1))
                .reduce(
                        BigInteger.ONE,
                        (product, term) -> product.multiply(term).mod(n));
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
}
