package org.veilsum.protocol.attestation;

/** Evidence or collateral that must not be relied on. The message gives the cause in words for the user. */
public final class Untrusted extends Exception {
    private static final long serialVersionUID = 1;

    public enum Reason {
        MALFORMED,
        UNKNOWN_ROOT,
        SIMULATED,
        SIGNATURE,
        /** Expired, or not valid yet. */
        DATE,
        REVOKED,
        /** Sound in itself, but made for another platform. */
        WRONG_COLLATERAL,
        QUOTING_ENCLAVE,
        DEBUG,
        MEASUREMENT,
        TCB_STATUS
    }

    private final Reason reason;

    Untrusted(Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    static Untrusted malformed(String message) {
        return new Untrusted(Reason.MALFORMED, message);
    }

    public Reason reason() {
        return reason;
    }
}
