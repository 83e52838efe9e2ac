package org.veilsum.crypto;

import org.bouncycastle.crypto.params.Ed25519PrivateKeyParameters;
import org.bouncycastle.math.ec.rfc8032.Ed25519;

/** An Ed25519 private key. It signs {@link Hash} values, whose purpose keeps one kind of signature from another. */
public final class SigningKey {
    private final Ed25519PrivateKeyParameters key;

    /** The key that these {@link Prg#SEED_BYTES} secret bytes stand for. */
    public SigningKey(byte[] secret) {
        key = new Ed25519PrivateKeyParameters(secret);
    }

    public VerifyingKey verifyingKey() {
        return new VerifyingKey(key.generatePublicKey());
    }

    public byte[] sign(byte[] digest) {
        byte[] signature = new byte[VerifyingKey.SIGNATURE_BYTES];
        key.sign(Ed25519.Algorithm.Ed25519, null, digest, 0, digest.length, signature, 0);
        return signature;
    }
}
