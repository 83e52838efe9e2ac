package org.veilsum.protocol.run;

import java.util.Optional;
import java.util.SortedSet;
import java.util.function.Consumer;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Event;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Terms;
import org.veilsum.protocol.round.Protocol;
import org.veilsum.protocol.round.Task;

/** What any party brings to a run. Nothing in it is shared with another party, except the public terms. */
public record Seat(Terms terms, Protocol protocol, Journal journal, Consumer<Event> events) {
    /** The set that sum number {@code index} is already promised to, if any. */
    Optional<SortedSet<PartyId>> pinned(long index) {
        return journal.pin().filter(pin -> pin.index() == index).map(Journal.Pin::contributors);
    }

    /** A party that has signed for a sum has seen that the one before it is settled, and never goes back beyond it. */
    boolean mayReturnTo(long index) {
        return journal.pin().map(pin -> pin.index() <= index).orElse(true);
    }

    /** Two sums of the same values over different sets would give away the difference. */
    void pin(Task task, SortedSet<PartyId> contributors) throws Abort {
        long index = task.position().index();
        Abort.check(mayReturnTo(index), "the coordinator went back to a sum that is already settled");
        Optional<SortedSet<PartyId>> earlier = pinned(index);
        if (earlier.isEmpty()) {
            journal.pin(new Journal.Pin(index, contributors), task.request());
        } else {
            Abort.check(
                    earlier.get().equals(contributors),
                    "this sum is promised to " + PartyId.names(earlier.get())
                            + ", and the coordinator now wants it over " + PartyId.names(contributors));
        }
    }
}
