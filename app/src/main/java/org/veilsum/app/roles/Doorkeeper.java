package org.veilsum.app.roles;

import java.nio.ByteBuffer;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.veilsum.app.enrol.Roster;
import org.veilsum.app.link.Gate;
import org.veilsum.app.link.Refusal;
import org.veilsum.app.status.Monitor;
import org.veilsum.crypto.Hash;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Terms;

/** Admits a peer only with the key that the pinned roster lists, and only if it runs the same study on the same terms. */
final class Doorkeeper implements Gate {
    private static final int VERSION = 1;
    private static final int STUDY_AT = 2;
    private static final int TERMS_AT = STUDY_AT + Hash.BYTES;
    private static final int LENGTH = TERMS_AT + Hash.BYTES;

    private final PartyId self;
    private final Map<ByteBuffer, PartyId> byKey = new HashMap<>();
    private final byte[] greeting;
    private final Monitor monitor;
    private final Runnable simulatedEnclave;

    /**
     * Makes one party's gate.
     *
     * @param simulated whether this party is a simulated enclave, which the coordinator has no other way to learn
     * @param simulatedEnclave told when the peer says that of itself
     */
    Doorkeeper(
            PartyId self,
            Roster roster,
            Collection<PartyId> peers,
            Terms terms,
            boolean simulated,
            Monitor monitor,
            Runnable simulatedEnclave) {
        this.self = self;
        this.monitor = monitor;
        this.simulatedEnclave = simulatedEnclave;
        peers.forEach(peer -> byKey.put(key(roster.member(peer).certificate()), peer));
        greeting = ByteBuffer.allocate(LENGTH)
                .put((byte) VERSION)
                .put((byte) (simulated ? 1 : 0))
                .put(terms.study())
                .put(terms.digest())
                .array();
    }

    byte[] greeting() {
        return greeting.clone();
    }

    @Override
    public PartyId admit(X509Certificate certificate, byte[] theirs) throws Refusal {
        PartyId peer = byKey.get(key(certificate));
        if (peer == null) {
            throw new Refusal(
                    "the roster of " + self + " does not list the other end's key for this study: it was revoked"
                            + " or replaced, or one end has not pinned the latest roster");
        }
        if (theirs.length != LENGTH || theirs[0] != VERSION) {
            throw differ(peer, "run different versions of Veilsum");
        }
        if (!Arrays.equals(theirs, STUDY_AT, TERMS_AT, greeting, STUDY_AT, TERMS_AT)) {
            throw differ(peer, "run different studies: their study files or public data differ");
        }
        if (!Arrays.equals(theirs, TERMS_AT, LENGTH, greeting, TERMS_AT, LENGTH)) {
            throw differ(peer, "have different rosters: one has not pinned the latest");
        }
        if (peer.equals(PartyId.ENCLAVE) && theirs[1] != 0) {
            simulatedEnclave.run();
        }
        return peer;
    }

    private Refusal differ(PartyId peer, String how) {
        String why = PartyId.names(List.of(self, peer)).replace(", ", " and ") + " " + how;
        monitor.explain(peer, why);
        return new Refusal(why);
    }

    private static ByteBuffer key(X509Certificate certificate) {
        return ByteBuffer.wrap(certificate.getPublicKey().getEncoded());
    }
}
