package org.veilsum.crypto.bcp;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.veilsum.crypto.Malformed;
import org.veilsum.crypto.residue.FixedBases;
import org.veilsum.crypto.residue.Modulus;

/** The public parameters N and g, and nothing more: k = L(g^(p'q')), which is often listed with them, helps to factor N. */
public final class Parameters {
    static final int EXPONENT_BITS = 256;

    private final Modulus modulus;
    private final BigInteger g;
    private final FixedBases generator;

    Parameters(Modulus modulus, BigInteger g) {
        this.modulus = modulus;
        this.g = g;
        this.generator = modulus.fix(EXPONENT_BITS, g);
    }

    /** The length of the encoding, for a modulus of this many bits. */
    public static int bytes(int bits) {
        return 3 * bits / 8;
    }

    public static Parameters decode(byte[] bytes, int bits) throws Malformed {
        if (bytes.length != bytes(bits)) {
            throw new Malformed("the parameters are not those of a " + bits + "-bit modulus");
        }
        Modulus modulus = Modulus.fromBytes(Arrays.copyOf(bytes, bits / 8), bits);
        BigInteger g = modulus.decode(Arrays.copyOfRange(bytes, bits / 8, bytes.length), 1)[0];
        if (!hasLargeOrder(modulus, g)) {
            throw new Malformed("the generator would hide nothing");
        }
        return new Parameters(modulus, g);
    }

    public byte[] encode() {
        return ByteBuffer.allocate(bytes(modulus.bits()))
                .put(modulus.toBytes())
                .put(modulus.encode(g))
                .array();
    }

    public Modulus modulus() {
        return modulus;
    }

    BigInteger g() {
        return g;
    }

    /** g to each of these short exponents. */
    BigInteger[] raise(BigInteger... exponents) {
        return generator.pow(exponents);
    }

    /** Mod a safe prime, only 1 and -1 have a small order. */
    static boolean hasLargeOrder(Modulus modulus, BigInteger g) {
        return modulus.isUnit(g.multiply(g).subtract(BigInteger.ONE));
    }
}
