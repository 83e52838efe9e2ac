package org.veilsum.protocol.run;

import java.util.Arrays;
import java.util.SortedSet;
import org.veilsum.crypto.Malformed;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Reader;
import org.veilsum.protocol.channel.Step;
import org.veilsum.protocol.channel.Writer;
import org.veilsum.protocol.round.Task;

/** What the coordinator asks of a party after a roll call. The party checks that it may. */
sealed interface Order {
    int MAX_REASON_LENGTH = 10_000;
    Step<Order> STEP = new Step<>("order", Order::write, Order::read);

    /** Orders that need no more words. */
    enum Simple implements Order {
        /** Begin a new key epoch. */
        MAKE_KEYS,
        /** Receive the study's state from other sites. */
        CATCH_UP,
        /** Forget the last sum's result, which reached too few sites. */
        STEP_BACK,
        /** The next sum is called off, since a site of its cohort is absent. */
        CANCEL,
        FINISH
    }

    /** Take part in this sum, and contribute to it if called. */
    record Add(Task task, SortedSet<PartyId> called) implements Order {}

    /** Sign for the study's state; the donor also seals it to the sites that lag. */
    record Vouch(SortedSet<PartyId> lagging, boolean donor) implements Order {}

    record Stop(String reason) implements Order {}

    private static void write(Writer out, Order order) {
        switch (order) {
            case Simple simple -> out.text(simple.name());
            case Add add -> Task.write(out.text("ADD").sites(add.called()), add.task());
            case Vouch vouch -> out.text("VOUCH").sites(vouch.lagging()).flag(vouch.donor());
            case Stop stop -> out.text("STOP").text(stop.reason());
        }
    }

    private static Order read(Reader in) throws Malformed {
        String kind = in.text(20);
        return switch (kind) {
            case "ADD" -> {
                SortedSet<PartyId> called = in.sites();
                yield new Add(Task.read(in), called);
            }
            case "VOUCH" -> new Vouch(in.sites(), in.flag());
            case "STOP" -> new Stop(in.text(MAX_REASON_LENGTH));
            default ->
                Arrays.stream(Simple.values())
                        .filter(simple -> simple.name().equals(kind))
                        .findAny()
                        .orElseThrow(() -> new Malformed("the order is unknown"));
        };
    }
}
