package org.veilsum.protocol.round;

import java.util.SortedSet;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;

/** A party's durable promise that a sum will only ever be opened over one set of sites. */
@FunctionalInterface
public interface Pins {
    /** Records the set before anything is released for it, or refuses it. */
    void pin(Task task, SortedSet<PartyId> contributors) throws Abort;
}
