package org.veilsum.crypto;

import org.bouncycastle.math.ec.rfc7748.X25519;

/** An X25519 key pair. */
public final class ExchangeKey {
    public static final int PUBLIC_BYTES = 32;

    private final byte[] secret;
    private final byte[] publicKey = new byte[PUBLIC_BYTES];

    /** The key that these {@link Prg#SEED_BYTES} secret bytes stand for. */
    public ExchangeKey(byte[] secret) {
        this.secret = secret.clone();
        X25519.generatePublicKey(secret, 0, publicKey, 0);
    }

    public static ExchangeKey fresh() {
        return new ExchangeKey(Prg.freshSeed());
    }

    /** False for the points of low order, with which every secret gives the same agreement. */
    public static boolean isUsable(byte[] publicKey) {
        return publicKey.length == PUBLIC_BYTES
                && X25519.calculateAgreement(Prg.freshSeed(), 0, publicKey, 0, new byte[PUBLIC_BYTES], 0);
    }

    public byte[] publicKey() {
        return publicKey.clone();
    }

    /** The secret that both owners derive. Hash it with its purpose before use. */
    public byte[] agree(byte[] theirPublicKey) throws Malformed {
        byte[] shared = new byte[PUBLIC_BYTES];
        if (theirPublicKey.length != PUBLIC_BYTES
                || !X25519.calculateAgreement(secret, 0, theirPublicKey, 0, shared, 0)) {
            throw new Malformed("not an X25519 public key");
        }
        return shared;
    }
}
