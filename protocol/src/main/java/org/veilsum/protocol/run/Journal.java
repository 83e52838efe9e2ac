package org.veilsum.protocol.run;

import java.util.Optional;
import java.util.SortedSet;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Request;

/** What one party must remember of one run if it is killed. A write is durable when its method returns. */
public interface Journal {
    /** The promise that sum number {@code index} is over these sites and no others. */
    record Pin(long index, SortedSet<PartyId> contributors) {}

    Optional<History> history();

    /** Replaces the history. It mostly differs from the last one saved by an entry at the end, or by its checkpoint. */
    void save(History history);

    /** The latest pin. Earlier sums are never gone back to. */
    Optional<Pin> pin();

    /** Replaces the pin, before anything is released for it. A site's own policy may refuse the set here. */
    void pin(Pin pin, Request request) throws Abort;

    boolean isFinished();

    void finish();
}
