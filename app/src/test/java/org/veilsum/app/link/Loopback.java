package org.veilsum.app.link;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Link;
import org.veilsum.protocol.channel.Network;
import org.veilsum.protocol.channel.Packet;
import org.veilsum.protocol.channel.Party;

/**
 * Runs all parties in this process over real links. They start once all are connected, and none comes back.
 *
 * @param line a relay for the spokes to connect through; without one, a spoke stops when its connection ends
 */
record Loopback(Path spool, Limits limits, Optional<Relay> line) implements Network {
    /** Spools all but the shortest messages, so that a protocol that keeps one past its exchange fails here. */
    static final Limits NO_MEMORY =
            new Limits(Limits.DEFAULT.heartbeat(), Limits.DEFAULT.silence(), 0, Limits.DEFAULT.spool());

    @Override
    public SequencedMap<PartyId, Throwable> run(SortedMap<PartyId, Party<?>> parties) {
        Semaphore connected = new Semaphore(0);
        Map<PartyId, NetworkLink> links = new TreeMap<>();
        try {
            CoordinatorLink hub =
                    CoordinatorLink.listen(new Address("127.0.0.1", 0), settings(PartyId.COORDINATOR, connected));
            links.put(PartyId.COORDINATOR, hub);
            line.ifPresent(relay -> relay.leadTo(hub.port()));
            Address address = line.map(Relay::address).orElse(new Address("127.0.0.1", hub.port()));
            for (PartyId party : parties.keySet()) {
                links.computeIfAbsent(
                        party, _ -> SpokeLink.dial(address, Optional.empty(), settings(party, connected)));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        connected.acquireUninterruptibly(2 * (links.size() - 1));
        return runOn(links, parties);
    }

    /** Runs spokes against a coordinator that is elsewhere. */
    SequencedMap<PartyId, Throwable> runSpokes(Address coordinator, SortedMap<PartyId, Party<?>> spokes) {
        Map<PartyId, NetworkLink> links = new TreeMap<>();
        spokes.keySet()
                .forEach(party -> links.put(
                        party, SpokeLink.dial(coordinator, Optional.empty(), settings(party, new Semaphore(0)))));
        return runOn(links, spokes);
    }

    private SequencedMap<PartyId, Throwable> runOn(
            Map<PartyId, NetworkLink> links, SortedMap<PartyId, Party<?>> parties) {
        SequencedMap<PartyId, Throwable> failures = new LinkedHashMap<>();
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            parties.forEach((id, party) -> threads.execute(() -> {
                try {
                    party.run(line.isPresent() ? links.get(id) : untilCoordinatorLeaves(links.get(id)));
                } catch (Throwable failure) {
                    synchronized (failures) {
                        failures.put(id, failure);
                    }
                } finally {
                    links.get(id).close();
                }
            }));
        }
        return failures;
    }

    private Settings settings(PartyId party, Semaphore connected) {
        return new Settings(
                Issuer.STUDY.of(party),
                new byte[0],
                Issuer.STUDY.gate(),
                spool,
                notice -> connected.release(notice instanceof Notice.Connected ? 1 : 0),
                limits);
    }

    private static Link untilCoordinatorLeaves(Link link) {
        return new Link() {
            private boolean alone;

            @Override
            public void send(PartyId to, Packet packet) {
                link.send(to, packet);
            }

            @Override
            public Optional<Signal> receive(long timeoutMillis) throws Abort {
                Optional<Signal> signal = alone ? Optional.empty() : link.receive(timeoutMillis);
                alone |= signal.equals(Optional.of(new Left(PartyId.COORDINATOR)));
                if (alone) {
                    throw new Abort(Abort.Reason.STOPPED, "the coordinator has stopped");
                }
                return signal;
            }
        };
    }
}
