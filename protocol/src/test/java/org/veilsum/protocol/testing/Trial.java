package org.veilsum.protocol.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Event;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.InProcess;
import org.veilsum.protocol.channel.Network;
import org.veilsum.protocol.channel.Party;
import org.veilsum.protocol.channel.Patience;
import org.veilsum.protocol.run.LocalRun;

/** One run of a workload, with taps on some parties, and how it ended for each. */
public final class Trial {
    public final LocalRun run;
    public final Workload workload;
    public final Map<PartyId, List<String>> results = new ConcurrentHashMap<>();
    public final Map<PartyId, Throwable> failures = new TreeMap<>();
    /** The coordinator's. */
    public final List<Event> events = new CopyOnWriteArrayList<>();

    private final Subject subject;
    private final Map<PartyId, List<Tap>> taps = new HashMap<>();

    public Trial(Subject subject, int sites, int threshold, boolean waits, Workload workload) {
        this.subject = subject;
        this.run = subject.newRun(sites, threshold, waits);
        this.workload = workload;
    }

    /** Each tap is nearer to the party than those added before it. */
    public Trial tap(PartyId party, Tap tap) {
        taps.computeIfAbsent(party, _ -> new ArrayList<>()).add(tap);
        return this;
    }

    public Trial on(Network network, Patience patience) {
        SortedMap<PartyId, Party<?>> parties = run.parties(
                subject.cast().apply(run),
                patience,
                workload::program,
                (party, event) -> {
                    if (party.equals(PartyId.COORDINATOR)) {
                        events.add(event);
                    }
                },
                results::put);
        parties.replaceAll((id, party) -> link -> {
            for (Tap tap : taps.getOrDefault(id, List.of())) {
                link = tap.on(link);
            }
            return party.run(link);
        });
        failures.putAll(network.run(parties));
        failures.forEach((party, failure) -> {
            if (!(failure instanceof Abort || failure instanceof Tap.Killed)) {
                throw new AssertionError(party + " failed without a typed abort", failure);
            }
        });
        return this;
    }

    public Trial inProcess() {
        return on(new InProcess(), Patience.IN_PROCESS);
    }

    /** The one result that every party that finished has. No party ever saw a wrong sum. */
    public List<String> agreedResult() {
        assertThat(workload.everWrong()).as("a wrong sum").isFalse();
        assertThat(new HashSet<>(results.values()))
                .as("results, after %s", failures)
                .hasSize(1);
        return results.values().iterator().next();
    }

    public void assertAborted(PartyId party, Abort.Reason reason, String words) {
        assertThat(failures.get(party))
                .as("how %s ended", party)
                .isInstanceOf(Abort.class)
                .hasMessageContaining(words);
        assertThat(((Abort) failures.get(party)).reason()).isEqualTo(reason);
    }
}
