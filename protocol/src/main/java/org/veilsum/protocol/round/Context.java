package org.veilsum.protocol.round;

import org.veilsum.crypto.Hash;

/** Where in a run something happens. Whatever is hashed, signed or sealed under one context is useless in any other. */
public final class Context {
    private final byte[] digest;

    Context(Hash place) {
        digest = place.done();
    }

    /** Starts a hash for this purpose in this context. */
    public Hash hash(String purpose) {
        return Hash.of(purpose).add(digest);
    }

    public byte[] digest() {
        return digest.clone();
    }
}
