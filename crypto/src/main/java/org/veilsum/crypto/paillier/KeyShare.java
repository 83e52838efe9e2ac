package org.veilsum.crypto.paillier;

import java.math.BigInteger;
import java.util.Arrays;
import org.veilsum.crypto.Malformed;
import org.veilsum.crypto.Prg;
import org.veilsum.crypto.residue.Unsigned;

/** One holder's share of the private key. */
public final class KeyShare {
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
        BigInteger share = Unsigned.decode(bytes, key.unitBytes(), 1)[0];
        BigInteger n = key.modulus().n();
        if (share.compareTo(n) >= 0 || !key.verificationBase().modPow(share, n).equals(key.verificationKey(holder))) {
            throw new Malformed("the share does not belong to the public key");
        }
        return new KeyShare(key, holder, share);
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
        BigInteger n = key.modulus().n();
        BigInteger exponent = share.multiply(key.factorial()).shiftLeft(1);
        BigInteger[] roots = new BigInteger[ciphertext.length];
        Arrays.setAll(roots, block -> ciphertext[block].modPow(exponent, n));
        return new Partial(roots, new Claim(key, holder, ciphertext, roots, context).prove(share, prg));
    }
}
