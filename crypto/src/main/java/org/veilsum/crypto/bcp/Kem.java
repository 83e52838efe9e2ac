package org.veilsum.crypto.bcp;

import static org.veilsum.crypto.bcp.Parameters.EXPONENT_BITS;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.veilsum.crypto.Hash;
import org.veilsum.crypto.Prg;
import org.veilsum.crypto.residue.Modulus;
import org.veilsum.crypto.residue.Unsigned;

/**
 * Carries a one-time symmetric key in one block. The block x is uniform and r is derived from it, so the receiver can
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

    /** A capsule as it arrived, with the key and the context in which it should open. */
    public record Received(SecretKey key, Ciphertext capsule, byte[] context) {}

    public static Sealed encapsulate(Recipients recipients, byte[] context, Prg prg) {
        Parameters parameters = recipients.parameters();
        BigInteger x = prg.below(parameters.modulus().n());
        return new Sealed(
                derive("key", parameters, x, context),
                recipients.encrypt(new BigInteger[] {x}, coins(parameters, x, context)));
    }

    /** The key in each capsule, or nothing for one that is not valid, whatever is wrong with it. */
    public static List<Optional<byte[]>> decapsulate(List<Received> received) {
        Parameters parameters = received.getFirst().key().parameters();
        Modulus modulus = parameters.modulus();
        BigInteger[] a = received.stream().map(each -> each.capsule().a()[0]).toArray(BigInteger[]::new);
        BigInteger[] b = received.stream().map(each -> each.capsule().b()[0]).toArray(BigInteger[]::new);
        BigInteger[] secrets = received.stream().map(each -> each.key().first()).toArray(BigInteger[]::new);
        BigInteger[] lifted = modulus.multiply(b, modulus.pow(a, secrets, EXPONENT_BITS));

        // Both checks wait until the end, so that a bad capsule takes the same path whichever of them it fails.
        BigInteger[][] xAndRest = Arrays.stream(lifted)
                .map(z -> z.divideAndRemainder(modulus.n()))
                .toArray(BigInteger[][]::new);
        BigInteger[] r = new BigInteger[a.length];
        Arrays.setAll(
                r,
                i -> Recipients.randomness(
                        coins(parameters, xAndRest[i][0], received.get(i).context())));
        BigInteger[] expected = parameters.raise(r);
        List<Optional<byte[]>> keys = new ArrayList<>();
        for (int i = 0; i < a.length; i++) {
            // A = g^r and B A^a = 1 + xN together say that B = h^r (1 + xN).
            boolean valid = expected[i].equals(a[i]) && xAndRest[i][1].equals(BigInteger.ONE);
            byte[] key =
                    derive("key", parameters, xAndRest[i][0], received.get(i).context());
            keys.add(valid ? Optional.of(key) : Optional.empty());
        }
        return keys;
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
