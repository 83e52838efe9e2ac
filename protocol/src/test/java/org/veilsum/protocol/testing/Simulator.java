package org.veilsum.protocol.testing;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.SequencedMap;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.channel.Link;
import org.veilsum.protocol.channel.Network;
import org.veilsum.protocol.channel.Packet;
import org.veilsum.protocol.channel.Party;
import org.veilsum.protocol.channel.Patience;

/**
 * A network on a virtual clock that runs one party at a time, so that a seed decides the whole schedule: delays, cut
 * links, garbled messages, and parties that are killed and may or may not be started again.
 */
public final class Simulator implements Network {
    public static final Patience PATIENCE =
            new Patience(Duration.ofSeconds(5), Duration.ofSeconds(60), Duration.ofSeconds(2), 150);

    private static final long END_OF_TIME = Duration.ofDays(2).toMillis();
    private static final int MAX_FAULTS = 5;

    private record Timer(long at, long order, Runnable action) {}

    private final Random random;
    private final PriorityQueue<Timer> timers =
            new PriorityQueue<>(Comparator.comparingLong(Timer::at).thenComparingLong(Timer::order));
    private final SortedMap<PartyId, Node> nodes = new TreeMap<>();
    private final SequencedMap<PartyId, Throwable> failures = new LinkedHashMap<>();
    private final Semaphore scheduler = new Semaphore(0);
    private final List<String> faults = new ArrayList<>();
    private final double faultRate;
    private long now;
    private long scheduled;
    private boolean anyLost;

    public Simulator(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
        faultRate = 0.003 + 0.03 * random.nextDouble();
    }

    /** What went wrong, and when. */
    public List<String> faults() {
        return faults;
    }

    /** Whether a party was killed for good. If not, nothing excuses a run that does not finish. */
    public boolean anyLost() {
        return anyLost;
    }

    @Override
    public SequencedMap<PartyId, Throwable> run(SortedMap<PartyId, Party<?>> parties) {
        parties.forEach((id, party) -> nodes.put(id, new Node(id, party)));
        nodes.values().forEach(node -> after(random.nextInt(2000), node::start));
        while (nodes.values().stream().anyMatch(node -> !node.ended)) {
            Timer timer = timers.remove();
            now = timer.at();
            if (now > END_OF_TIME) {
                throw new AssertionError("the run hangs after " + faults);
            }
            timer.action().run();
        }
        return failures;
    }

    private void after(long delay, Runnable action) {
        timers.add(new Timer(now + delay, scheduled++, action));
    }

    private Node coordinator() {
        return nodes.get(PartyId.COORDINATOR);
    }

    private final class Node implements Link {
        final PartyId id;
        final Party<?> party;
        final Deque<Signal> inbox = new ArrayDeque<>();
        final Semaphore turn = new Semaphore(0);
        boolean running;
        boolean ended;
        boolean waiting;
        long waits;

        // The state of a connection is kept at the end that is not the coordinator.
        boolean connected;
        long connection;
        long nextUp;
        long nextDown;

        Node(PartyId id, Party<?> party) {
            this.id = id;
            this.party = party;
        }

        void start() {
            inbox.clear();
            running = true;
            ends().forEach(end -> after(random.nextInt(300), end::connect));
            Thread.ofVirtual().start(() -> {
                try {
                    party.run(this);
                    stop(1000, false);
                } catch (Tap.Killed _) {
                    stop(0, random.nextInt(4) > 0);
                    anyLost |= ended;
                } catch (Throwable failure) {
                    failures.put(id, failure);
                    stop(1000, false);
                } finally {
                    scheduler.release();
                }
            });
            scheduler.acquireUninterruptibly();
        }

        /** A party that ends in good order lets what it has sent arrive. */
        private void stop(long flush, boolean restart) {
            running = false;
            ended = !restart;
            if (restart) {
                ends().forEach(Node::disconnect);
                after(random.nextInt(20_000), this::start);
            } else {
                after(flush, () -> ends().forEach(Node::disconnect));
                after(flush + 1, () -> nodes.values().forEach(Node::wake));
            }
        }

        private List<Node> ends() {
            return id.equals(PartyId.COORDINATOR)
                    ? nodes.values().stream()
                            .filter(node -> !node.id.equals(id))
                            .toList()
                    : List.of(this);
        }

        private void connect() {
            if (!connected && running && coordinator().running) {
                connected = true;
                deliver(new Joined(PartyId.COORDINATOR));
                coordinator().deliver(new Joined(id));
            }
        }

        private void disconnect() {
            if (connected) {
                connected = false;
                connection++;
                nextUp = 0;
                nextDown = 0;
                deliver(new Left(PartyId.COORDINATOR));
                coordinator().deliver(new Left(id));
            }
        }

        private void deliver(Signal signal) {
            inbox.add(signal);
            after(0, this::wake);
        }

        private void wake() {
            if (waiting) {
                waiting = false;
                turn.release();
                scheduler.acquireUninterruptibly();
            }
        }

        @Override
        public void send(PartyId to, Packet packet) {
            boolean down = id.equals(PartyId.COORDINATOR);
            Node end = down ? nodes.get(to) : this;
            Packet copy = Tap.with(packet, Frames.of(Tap.copy(packet.frames())));
            long delay = random.nextInt(50);
            if (faults.size() < MAX_FAULTS && random.nextDouble() < faultRate) {
                int kind = random.nextInt(down ? 7 : 9);
                faults.add(now + " ms: " + id + " to " + to + ", " + packet.step() + ", fault " + kind);
                switch (kind) {
                    case 0, 1, 2 -> {
                        end.disconnect();
                        after(random.nextInt(15_000), end::connect);
                    }
                    case 3, 4 -> copy = Tap.garbled(copy);
                    case 5 -> delay = random.nextInt(90_000);
                    default -> throw new Tap.Killed();
                }
            }
            if (!end.connected) {
                return;
            }
            long at = Math.max(now + delay, down ? end.nextDown : end.nextUp);
            if (down) {
                end.nextDown = at;
            } else {
                end.nextUp = at;
            }
            long connection = end.connection;
            Arrived arrived = new Arrived(id, copy);
            after(at - now, () -> {
                if (end.connection == connection) {
                    nodes.get(to).deliver(arrived);
                }
            });
        }

        @Override
        public Optional<Signal> receive(long timeoutMillis) throws Abort {
            long deadline = now + timeoutMillis;
            long wait = ++waits;
            after(timeoutMillis, () -> {
                if (waits == wait) {
                    wake();
                }
            });
            while (inbox.isEmpty()) {
                if (coordinator().ended && !connected) {
                    throw new Abort(Abort.Reason.STOPPED, "the coordinator has stopped");
                }
                if (now >= deadline) {
                    return Optional.empty();
                }
                waiting = true;
                scheduler.release();
                turn.acquireUninterruptibly();
            }
            return Optional.of(inbox.remove());
        }

        @Override
        public long now() {
            return now;
        }
    }
}
