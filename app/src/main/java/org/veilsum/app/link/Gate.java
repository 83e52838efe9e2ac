package org.veilsum.app.link;

import java.security.cert.X509Certificate;
import org.veilsum.protocol.PartyId;

/** Decides who the other end is. It is asked on the link's threads, and again every heartbeat while the two are connected. */
@FunctionalInterface
public interface Gate {
    /**
     * Names the holder of a certificate that TLS has already checked against the trusted authority.
     *
     * @throws Refusal with a reason that the other end will be told
     */
    PartyId admit(X509Certificate certificate, byte[] greeting) throws Refusal;
}
