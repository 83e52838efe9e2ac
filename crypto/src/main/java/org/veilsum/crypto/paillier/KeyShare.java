package org.veilsum.crypto.paillier;

import java.math.BigInteger;
import java.util.Arrays;
import org.veilsum.crypto.Malformed;
import org.veilsum.crypto.Prg;
import org.veilsum.crypto.residue.Unsigned;

/** One holder's share of the private key. */
public final class KeyShare {
    /** Twice this many powers and one more cost no more than a single one, in eight vector lanes. */
    private static final int FEW_BLOCKS = 3;

    private final PublicKey key;
    private final int holder;
    private final BigInteger share;

    KeyShare(PublicKey key, int holder, BigInteger share) {
        this.key = key;
        this.holder = holder;
        this.share = share;
    }

    /** Checks the share against the public key, so that its holder is never blamed for the dealer's mistake. */
    public static KeyShare fromSecretBytes(PublicKey key, int holder, byte[] bytes) throws Malformed {
        KeyShare read = new KeyShare(key, holder, Unsigned.decode(bytes, key.unitBytes(), 1)[0]);
        if (read.share.compareTo(key.modulus().n()) >= 0
                || !read.raise(key.verificationBase())[0].equals(key.verificationKey(holder))) {
            throw new Malformed("the share does not belong to the public key");
        }
        return read;
    }

    public byte[] toSecretBytes() {
        return key.encodeUnits(share);
    }

    /**
     * This holder's part in opening the ciphertext, whatever that is: the caller decides whether it may be opened.
     *
     * @param context what the proof is bound to
     */
    public Partial decrypt(BigInteger[] ciphertext, byte[] context, Prg prg) {
        BigInteger[] bases = key.bases(ciphertext);
        BigInteger nonce = prg.bits(Claim.nonceBits(key));
        if (bases.length <= FEW_BLOCKS) {
            return decryptInOneBatch(bases, context, nonce);
        }
        BigInteger[] roots = raise(bases);
        return new Partial(roots, new Claim(key, holder, bases, roots, context).prove(share, nonce));
    }

    /** Raises the bases to the nonce beside the share and folds afterwards, so the proof needs no batch of its own. */
    private Partial decryptInOneBatch(BigInteger[] bases, byte[] context, BigInteger nonce) {
        int blocks = bases.length;
        BigInteger[] batch = new BigInteger[2 * blocks + 1];
        BigInteger[] exponents = new BigInteger[batch.length];
        Arrays.setAll(batch, i -> i < 2 * blocks ? bases[i % blocks] : key.verificationBase());
        Arrays.setAll(exponents, i -> i < blocks ? share : nonce);
        BigInteger[] powers = key.modulus().powModN(batch, exponents, Claim.nonceBits(key));
        BigInteger[] roots = Arrays.copyOf(powers, blocks);
        Claim claim = new Claim(key, holder, bases, roots, context);
        BigInteger folded = claim.fold(Arrays.copyOfRange(powers, blocks, 2 * blocks));
        return new Partial(roots, claim.prove(share, nonce, powers[2 * blocks], folded));
    }

    private BigInteger[] raise(BigInteger... bases) {
        BigInteger[] exponents = new BigInteger[bases.length];
        Arrays.fill(exponents, share);
        return key.modulus().powModN(bases, exponents, key.modulus().bits());
    }
}
