package org.veilsum.protocol.attestation;

import java.security.cert.X509Certificate;
import java.time.Instant;
import org.veilsum.protocol.attestation.Untrusted.Reason;

/** The time in which something signed may be relied on, both ends included. */
record Validity(Instant from, Instant until) {
    static Validity of(X509Certificate certificate) {
        return new Validity(
                certificate.getNotBefore().toInstant(),
                certificate.getNotAfter().toInstant());
    }

    void check(Instant now, String what) throws Untrusted {
        if (now.isBefore(from)) {
            throw new Untrusted(Reason.DATE, what + " is not valid until " + from + ": check this machine's clock");
        }
        if (now.isAfter(until)) {
            throw new Untrusted(Reason.DATE, what + " expired at " + until);
        }
    }
}
