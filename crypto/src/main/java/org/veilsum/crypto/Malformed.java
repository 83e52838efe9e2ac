package org.veilsum.crypto;

/** Bytes from another party that are not a valid encoding, group element or ciphertext. The text holds no secret. */
public final class Malformed extends Exception {
    private static final long serialVersionUID = 1;

    public Malformed(String what) {
        super(what);
    }
}
