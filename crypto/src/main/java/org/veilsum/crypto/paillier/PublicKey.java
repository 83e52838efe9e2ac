package org.veilsum.crypto.paillier;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.veilsum.crypto.Malformed;
import org.veilsum.crypto.residue.Modulus;
import org.veilsum.crypto.residue.Unsigned;

/** What it takes to encrypt, to check a partial decryption and to combine several. Immutable. */
public final class PublicKey {
    private final Modulus modulus;
    private final BigInteger blindingBase;
    private final BigInteger verificationBase;
    private final List<BigInteger> verificationKeys;
    private final BigInteger factorial;

    PublicKey(Modulus modulus, BigInteger blindingBase, BigInteger verificationBase, List<BigInteger> keys) {
        this.modulus = modulus;
        this.blindingBase = blindingBase;
        this.verificationBase = verificationBase;
        this.verificationKeys = List.copyOf(keys);
        BigInteger product = BigInteger.ONE;
        for (int holder = 2; holder <= keys.size(); holder++) {
            product = product.multiply(BigInteger.valueOf(holder));
        }
        this.factorial = product;
    }

    /** The length of an encoded key: N, h^N mod N^2, v, and each holder's v_i. */
    public static int bytes(int bits, int holders) {
        return (4 + holders) * Math.ceilDiv(bits, 8);
    }

    /** The size comes from the reader, so a dealer cannot hand out a weak key. */
    public static PublicKey decode(byte[] bytes, int bits, int holders) throws Malformed {
        if (bytes.length != bytes(bits, holders)) {
            throw new Malformed("not a Paillier key of " + bits + " bits for " + holders + " holders");
        }
        int width = Math.ceilDiv(bits, 8);
        Modulus modulus = Modulus.fromBytes(Arrays.copyOf(bytes, width), bits);
        BigInteger blindingBase = modulus.decode(Arrays.copyOfRange(bytes, width, 3 * width), 1)[0];
        List<BigInteger> units =
                List.of(units(modulus, Arrays.copyOfRange(bytes, 3 * width, bytes.length), 1 + holders));
        return new PublicKey(modulus, blindingBase, units.getFirst(), units.subList(1, units.size()));
    }

    /** Reads exactly so many units mod N. */
    static BigInteger[] units(Modulus modulus, byte[] bytes, int count) throws Malformed {
        BigInteger n = modulus.n();
        BigInteger[] units = Unsigned.decode(bytes, Math.ceilDiv(modulus.bits(), 8), count);
        if (Arrays.stream(units).anyMatch(unit -> unit.compareTo(n) >= 0 || !modulus.isUnit(unit))) {
            throw new Malformed("a number is not a unit mod N");
        }
        return units;
    }

    public byte[] encode() {
        return ByteBuffer.allocate(bytes(modulus.bits(), verificationKeys.size()))
                .put(modulus.toBytes())
                .put(modulus.encode(blindingBase))
                .put(encodeUnits(verificationBase))
                .put(encodeUnits(verificationKeys.toArray(BigInteger[]::new)))
                .array();
    }

    public Modulus modulus() {
        return modulus;
    }

    /** The length of a number mod N. */
    public int unitBytes() {
        return Math.ceilDiv(modulus.bits(), 8);
    }

    byte[] encodeUnits(BigInteger... units) {
        return Unsigned.encode(unitBytes(), units);
    }

    /** h^N mod N^2. */
    BigInteger blindingBase() {
        return blindingBase;
    }

    BigInteger verificationBase() {
        return verificationBase;
    }

    BigInteger verificationKey(int holder) {
        return verificationKeys.get(holder - 1);
    }

    /** What a holder raises to its share: each block to the power 2 n!, mod N. */
    BigInteger[] bases(BigInteger[] ciphertext) {
        return Arrays.stream(ciphertext)
                .map(block -> block.modPow(factorial.shiftLeft(1), modulus.n()))
                .toArray(BigInteger[]::new);
    }

    /** n!, which clears every Lagrange denominator, so that partials show no more than their combination. */
    BigInteger factorial() {
        return factorial;
    }
}
