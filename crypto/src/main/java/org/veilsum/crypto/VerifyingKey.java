package org.veilsum.crypto;

import org.bouncycastle.crypto.params.Ed25519PublicKeyParameters;
import org.bouncycastle.math.ec.rfc8032.Ed25519;

/** An Ed25519 public key, checked when it is read. */
public final class VerifyingKey {
    public static final int BYTES = 32;
    public static final int SIGNATURE_BYTES = 64;

    private final Ed25519PublicKeyParameters key;

    VerifyingKey(Ed25519PublicKeyParameters key) {
        this.key = key;
    }

    public static VerifyingKey decode(byte[] bytes) throws Malformed {
        try {
            return new VerifyingKey(new Ed25519PublicKeyParameters(bytes));
        } catch (IllegalArgumentException e) {
            throw new Malformed("not an Ed25519 public key");
        }
    }

    public byte[] encode() {
        return key.getEncoded();
    }

    public boolean verifies(byte[] digest, byte[] signature) {
        return signature.length == SIGNATURE_BYTES
                && key.verify(Ed25519.Algorithm.Ed25519, null, digest, 0, digest.length, signature, 0);
    }
}
