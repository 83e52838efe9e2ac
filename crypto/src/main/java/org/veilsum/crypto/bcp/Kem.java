package org.veilsum.crypto.bcp;

import static org.veilsum.crypto.bcp.Parameters.EXPONENT_BITS;

import java.math.BigInteger;
import java.util.List;
import org.veilsum.crypto.Hash;
import org.veilsum.crypto.Malformed;
import org.veilsum.crypto.Prg;
import org.veilsum.crypto.residue.Modulus;
import org.veilsum.crypto.residue.Unsigned;

/**
 * Carries a symmetric key in one block. The block x is uniform and r is derived from it, so the receiver can
 * encrypt again and compare (Fujisaki and Okamoto): a capsule that was changed or moved to another context is refused.
 */
public final class Kem {
    private Kem() {}

    /** A fresh key, and a capsule of it for each recipient. */
    public record Sealed(byte[] key, List<Ciphertext> capsules) {
        @Override
        public String toString() {
            return "a key in " + capsules.size() + " capsules";
        }
    }

    public static Sealed encapsulate(Recipients recipients, byte[] context, Prg prg) {
        Parameters parameters = recipients.parameters();
        BigInteger x = prg.below(parameters.modulus().n());
        return new Sealed(
                derive("key", parameters, x, context),
                recipients.encrypt(new BigInteger[] {x}, coins(parameters, x, context)));
    }

    /** The key in a capsule. One that is not valid fails in the same way, whatever is wrong with it. */
    public static byte[] decapsulate(SecretKey key, Ciphertext capsule, byte[] context) throws Malformed {
        Parameters parameters = key.parameters();
        Modulus modulus = parameters.modulus();
        BigInteger a = capsule.a()[0];
        BigInteger lifted = modulus.multiply(capsule.b()[0], modulus.pow(a, key.first(), EXPONENT_BITS));
        BigInteger[] xAndRest = lifted.divideAndRemainder(modulus.n());
        BigInteger x = xAndRest[0];
        BigInteger expected = parameters.raise(Recipients.randomness(coins(parameters, x, context)))[0];
        // A = g^r and B A^a = 1 + xN together say that B = h^r (1 + xN). Neither is judged until both are worked out.
        if (!expected.equals(a) || !xAndRest[1].equals(BigInteger.ONE)) {
            throw new Malformed("decryption failed");
        }
        return derive("key", parameters, x, context);
    }

    private static Prg coins(Parameters parameters, BigInteger x, byte[] context) {
        return Prg.expand(derive("coins", parameters, x, context));
    }

    private static byte[] derive(String what, Parameters parameters, BigInteger x, byte[] context) {
        return Hash.of("BCP capsule " + what)
                .add(parameters.encode())
                .add(context)
                .add(Unsigned.encode(parameters.modulus().bits() / 8, x))
                .done();
    }
}
