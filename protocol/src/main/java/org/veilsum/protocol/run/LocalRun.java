package org.veilsum.protocol.run;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Event;
import org.veilsum.protocol.Identity;
import org.veilsum.protocol.Mode;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Program;
import org.veilsum.protocol.PublicIdentity;
import org.veilsum.protocol.Quorum;
import org.veilsum.protocol.Terms;
import org.veilsum.protocol.channel.Network;
import org.veilsum.protocol.channel.Party;
import org.veilsum.protocol.channel.Patience;
import org.veilsum.protocol.round.Protocol;

/** A whole run in this process, with fresh identities. The parties still share nothing but encoded messages. */
public final class LocalRun {
    /** Makes each party's own instance of the protocol. */
    @FunctionalInterface
    public interface Cast {
        Protocol protocolFor(PartyId party);
    }

    private final Terms terms;
    private final SortedMap<PartyId, Identity> identities = new TreeMap<>();

    /** The members are the sites, and the helper or dealer where the protocol has one. */
    public LocalRun(byte[] study, Mode mode, Quorum quorum, boolean waits, Collection<PartyId> members) {
        Map<PartyId, PublicIdentity> roster = new TreeMap<>();
        for (PartyId member : members) {
            Identity identity = Identity.fresh(member);
            identities.put(member, identity);
            roster.put(member, identity.publicIdentity());
        }
        terms = new Terms(study, mode, quorum, waits, roster);
    }

    public Terms terms() {
        return terms;
    }

    public Identity identity(PartyId member) {
        return Objects.requireNonNull(identities.get(member), member.name());
    }

    /**
     * Every party of the run. Running one again is a restart: it has its journal, and has lost all else.
     *
     * @param programs the program of each site, and of the coordinator
     * @param results receives the result of each party that has one
     */
    public <R> SortedMap<PartyId, Party<?>> parties(
            Cast cast,
            Patience patience,
            Function<PartyId, Program<R>> programs,
            BiConsumer<PartyId, Event> events,
            BiConsumer<PartyId, R> results) {
        List<PartyId> ids = new ArrayList<>(terms.sites());
        ids.add(PartyId.COORDINATOR);
        cast.protocolFor(PartyId.COORDINATOR).server().ifPresent(ids::add);
        SortedMap<PartyId, Party<?>> parties = new TreeMap<>();
        for (PartyId id : ids) {
            Journal journal = new MemoryJournal();
            parties.put(id, link -> {
                Seat seat = new Seat(terms, cast.protocolFor(id), journal, event -> events.accept(id, event));
                switch (id.role()) {
                    case SITE -> results.accept(id, new Site<>(seat, identity(id), programs.apply(id)).run(link));
                    case COORDINATOR ->
                        new Coordinator<>(seat, patience, programs.apply(id))
                                .run(link)
                                .ifPresent(result -> results.accept(id, result));
                    default -> new Server(seat).run(link);
                }
                return id;
            });
        }
        return parties;
    }

    /**
     * Runs the programs to their end, and returns the result of each party that has one.
     *
     * @throws Abort if the run could not finish. A party's unchecked failure is thrown as it is, even if the others
     *     could finish without that party.
     */
    public <R> SortedMap<PartyId, R> run(
            Network network, Cast cast, Function<PartyId, Program<R>> programs, BiConsumer<PartyId, Event> events)
            throws Abort {
        SortedMap<PartyId, R> results = Collections.synchronizedSortedMap(new TreeMap<>());
        SequencedMap<PartyId, Throwable> failures =
                network.run(parties(cast, Patience.IN_PROCESS, programs, events, results::put));
        // In the roster's order, so that the same mistake at several sites is always reported for the same one.
        for (Throwable failure : new TreeMap<>(failures).values()) {
            switch (failure) {
                case RuntimeException unchecked -> throw unchecked;
                case Error error -> throw error;
                default -> {}
            }
        }
        for (Throwable failure : failures.values()) {
            if (failure instanceof Abort abort && abort.reason() != Abort.Reason.STOPPED) {
                throw abort;
            }
        }
        if (failures.get(PartyId.COORDINATOR) instanceof Abort abort) {
            throw abort;
        }
        return results;
    }
}
