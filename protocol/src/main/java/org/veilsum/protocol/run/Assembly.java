package org.veilsum.protocol.run;

import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.veilsum.protocol.Cohort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Terms;
import org.veilsum.protocol.round.Epoch;
import org.veilsum.protocol.round.Task;

/** The parties that answered a roll call, and where the sites among them stand. */
final class Assembly {
    /** At least the threshold's number of sites, which stand at the same place. There is at most one such group. */
    record Majority(Ready.Standing standing, SortedSet<PartyId> sites) {
        Optional<Task> task() {
            return standing.next().map(request -> new Task(standing.position(), request));
        }
    }

    private final Seat seat;
    private final SortedMap<PartyId, Ready> answers;
    private final Map<PartyId, Ready.Standing> standings = new TreeMap<>();
    private final Optional<Majority> majority;

    Assembly(Seat seat, SortedMap<PartyId, Ready> answers) {
        this.seat = seat;
        this.answers = new TreeMap<>(answers);
        this.answers
                .entrySet()
                .removeIf(answer ->
                        answer.getKey().isSite() != answer.getValue().standing().isPresent());
        this.answers.forEach((party, ready) -> ready.standing().ifPresent(at -> standings.put(party, at)));
        Map<ByteBuffer, Majority> groups = new HashMap<>();
        standings.forEach((site, at) -> groups.computeIfAbsent(at.key(), _ -> new Majority(at, new TreeSet<>()))
                .sites()
                .add(site));
        majority = groups.values().stream()
                .filter(group -> group.sites().size() >= seat.terms().threshold())
                .findAny();
    }

    Assembly without(Set<PartyId> parties) {
        SortedMap<PartyId, Ready> fewer = new TreeMap<>(answers);
        fewer.keySet().removeAll(parties);
        return new Assembly(seat, fewer);
    }

    Set<PartyId> parties() {
        return answers.keySet();
    }

    SortedSet<PartyId> sites() {
        return new TreeSet<>(standings.keySet());
    }

    Optional<Majority> majority() {
        return majority;
    }

    List<PartyId> lackingKeysOf(Epoch epoch) {
        return answers.entrySet().stream()
                .filter(answer -> !answer.getValue().holdsKeysOf(epoch))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The task's cohort, or the set that an earlier attempt pinned. An empty set pins a sum as called off. */
    Cohort cohort(Task task) {
        return seat.pinned(task.position().index())
                .map(Cohort::exactly)
                .orElse(task.request().cohort());
    }

    /** Without a majority: the sites that would make one with the others if they forgot their last sum. */
    List<PartyId> oneAhead() {
        for (long index : standings.values().stream()
                .map(at -> at.position().index())
                .sorted(Comparator.reverseOrder())
                .toList()) {
            if (seat.mayReturnTo(index - 1)
                    && at(index).size() + at(index - 1).size() >= seat.terms().threshold()) {
                return at(index);
            }
        }
        return List.of();
    }

    /** The absent parties that the run is waiting for: none if it can go on with those present. */
    Set<PartyId> awaited() {
        Set<PartyId> awaited = new TreeSet<>(awaitedSites());
        seat.protocol().server().ifPresent(awaited::add);
        awaited.removeAll(parties());
        return awaited;
    }

    private Collection<PartyId> awaitedSites() {
        Terms terms = seat.terms();
        int least = terms.quorum().contributors();
        if (standings.size() < least || (majority.isEmpty() && oneAhead().isEmpty())) {
            return terms.sites();
        }
        Optional<Task> task = majority.flatMap(Majority::task);
        if (task.isEmpty()) {
            // Sites leave when the run is finished, and one that is away could then never get the results.
            return terms.waits() ? terms.sites() : List.of();
        }
        Cohort cohort = cohort(task.get());
        boolean enough = switch (cohort.ifAbsent()) {
            case WAIT -> false;
            case CANCEL -> true;
            case CONTINUE ->
                cohort.sites().stream().filter(standings::containsKey).count() >= least;
        };
        return enough ? List.of() : cohort.sites();
    }

    private List<PartyId> at(long index) {
        return standings.entrySet().stream()
                .filter(site -> site.getValue().position().index() == index)
                .map(Map.Entry::getKey)
                .toList();
    }
}
