package org.veilsum.protocol.channel;

import java.util.SequencedMap;
import java.util.SortedMap;
import org.veilsum.protocol.PartyId;

/** A way to run parties together on links of one kind. */
@FunctionalInterface
public interface Network {
    /** Runs every party to its end, and returns the failures in the order in which they happened. */
    SequencedMap<PartyId, Throwable> run(SortedMap<PartyId, Party<?>> parties);
}
