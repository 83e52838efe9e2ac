package org.veilsum.protocol;

import java.util.List;
import java.util.Set;
import java.util.SortedSet;

/** Something that a party's operator may want to know of. No event holds a secret. */
public sealed interface Event {
    /** The run cannot go on, or does not yet, without some of these parties. */
    record Waiting(Set<PartyId> parties) implements Event {}

    /** A party is out of the current attempt because of what it sent, or did not send. */
    record Excluded(PartyId party, String why) implements Event {}

    /** An attempt failed, and another will follow. */
    record Retrying(String why) implements Event {}

    /** These sites made new keys. */
    record Keyed(List<PartyId> sites) implements Event {}

    /** These sites took over the study's state from the others. */
    record CaughtUp(Set<PartyId> sites) implements Event {}

    /** A sum finished. Sums are numbered from 0, and one that is redone keeps its number. */
    record Summed(long index, Request request, SortedSet<PartyId> contributors) implements Event {}

    /** A sum was called off before anything was opened. */
    record Cancelled(long index, Request request) implements Event {}
}
