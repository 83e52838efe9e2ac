package org.veilsum.crypto.bcp;

import static org.veilsum.crypto.bcp.Parameters.EXPONENT_BITS;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.veilsum.crypto.Hash;
import org.veilsum.crypto.Malformed;
import org.veilsum.crypto.Prg;
import org.veilsum.crypto.residue.Modulus;
import org.veilsum.crypto.residue.Unsigned;

/** A user's vector of independent secret keys a_j. Immutable. */
public final class SecretKey {
    private final Parameters parameters;
    private final BigInteger[] secrets;

    SecretKey(Parameters parameters, BigInteger[] secrets) {
        this.parameters = parameters;
        this.secrets = secrets;
    }

    public static SecretKey generate(Parameters parameters, int width, Prg prg) {
        BigInteger[] secrets = new BigInteger[width];
        Arrays.setAll(secrets, _ -> prg.bits(EXPONENT_BITS));
        return new SecretKey(parameters, secrets);
    }

    /** The public half. {@code owner} names the user and the occasion, so that nobody else can present it. */
    public PublicKey publicKey(byte[] owner) {
        return new PublicKey(parameters, parameters.modulus().invert(parameters.raise(secrets)), possession(owner));
    }

    public BigInteger[] decrypt(Ciphertext ciphertext) throws Malformed {
        return decryptSum(List.of(this), List.<BigInteger[]>of(ciphertext.a()), ciphertext.b());
    }

    /**
     * The sum of several users' plaintexts, from each one's A and the product of their B. It fails unless
     * B is the product of just these users' halves.
     */
    public static BigInteger[] decryptSum(List<SecretKey> keys, List<BigInteger[]> a, BigInteger[] b) throws Malformed {
        Modulus modulus = keys.getFirst().parameters.modulus();
        BigInteger[][] bases = new BigInteger[keys.size()][b.length];
        BigInteger[][] exponents = new BigInteger[keys.size()][b.length];
        for (int i = 0; i < keys.size(); i++) {
            BigInteger[] secrets = keys.get(i).secrets;
            BigInteger[] halves = a.get(i);
            Arrays.setAll(bases[i], k -> halves[k / secrets.length]);
            Arrays.setAll(exponents[i], k -> secrets[k % secrets.length]);
        }
        BigInteger[] lifted = modulus.multiply(b, modulus.product(bases, exponents, EXPONENT_BITS));
        // Squaring removes any factor of order 2, with which success or failure would show the parity of a key.
        BigInteger[] squared = modulus.multiply(lifted, lifted);
        BigInteger[] blocks = new BigInteger[b.length];
        for (int k = 0; k < b.length; k++) {
            BigInteger twice = modulus.log(squared[k]);
            blocks[k] = (twice.testBit(0) ? twice.add(modulus.n()) : twice).shiftRight(1);
        }
        return blocks;
    }

    /** The only verifier is the master, who learns the secrets anyway, so a hash of them is proof enough. */
    byte[] possession(byte[] owner) {
        return Hash.of("BCP key possession")
                .add(parameters.encode())
                .add(owner)
                .add(Unsigned.encode(EXPONENT_BITS / 8, secrets))
                .done();
    }

    Parameters parameters() {
        return parameters;
    }

    BigInteger first() {
        return secrets[0];
    }
}
