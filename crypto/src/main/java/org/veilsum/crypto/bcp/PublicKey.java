package org.veilsum.crypto.bcp;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.veilsum.crypto.Hash;
import org.veilsum.crypto.Malformed;

/** A user's vector of keys h_j, with a tag that shows the master that this user knows their secrets. */
public final class PublicKey {
    private final Parameters parameters;
    private final BigInteger[] h;
    private final byte[] possession;

    PublicKey(Parameters parameters, BigInteger[] h, byte[] possession) {
        this.parameters = parameters;
        this.h = h;
        this.possession = possession;
    }

    /** The length of the encoding of a vector of so many keys. */
    public static int bytes(Parameters parameters, int width) {
        return Hash.BYTES + width * parameters.modulus().elementBytes();
    }

    public static PublicKey decode(Parameters parameters, int width, byte[] bytes) throws Malformed {
        if (bytes.length != bytes(parameters, width)) {
            throw new Malformed("a public key has the wrong length");
        }
        BigInteger[] h = parameters.modulus().decode(Arrays.copyOfRange(bytes, Hash.BYTES, bytes.length), width);
        return new PublicKey(parameters, h, Arrays.copyOf(bytes, Hash.BYTES));
    }

    public byte[] encode() {
        return ByteBuffer.allocate(bytes(parameters, h.length))
                .put(possession)
                .put(parameters.modulus().encode(h))
                .array();
    }

    Parameters parameters() {
        return parameters;
    }

    BigInteger[] h() {
        return h;
    }

    byte[] possession() {
        return possession;
    }
}
