package org.veilsum.app.link;

import java.util.Optional;
import org.veilsum.protocol.PartyId;

/** What a link has to tell the operator. Each reason is one line that is safe to print. */
public sealed interface Notice {
    record Connected(PartyId peer) implements Notice {}

    record Disconnected(PartyId peer, String why) implements Notice {}

    /**
     * The coordinator did not admit a caller.
     *
     * @param strangerKind for a caller that TLS did not authenticate, and which can therefore shape {@code why}: the
     *     reason as one of a few fixed texts
     */
    record TurnedAway(String caller, String why, Optional<String> strangerKind) implements Notice {}

    /**
     * A spoke is not connected, and keeps trying. It is told once for each change of reason.
     *
     * @param refused whether one end rejects the other, so that somebody has to act
     */
    record Waiting(String why, boolean refused) implements Notice {}
}
