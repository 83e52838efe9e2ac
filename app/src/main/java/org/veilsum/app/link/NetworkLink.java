package org.veilsum.app.link;

import io.grpc.netty.shaded.io.netty.util.internal.logging.InternalLoggerFactory;
import io.grpc.netty.shaded.io.netty.util.internal.logging.JdkLoggerFactory;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Link;
import org.veilsum.protocol.channel.Packet;

/** Either end of the network, as its party sees it. Only {@code send} and {@code receive} are for one thread. */
public abstract sealed class NetworkLink implements Link, AutoCloseable permits CoordinatorLink, SpokeLink {
    /** gRPC and Netty log a stack trace for each bad peer, where a notice takes a line. A logger is held only weakly. */
    private static final Logger GRPC_LOG = Logger.getLogger("io.grpc");

    static {
        GRPC_LOG.setLevel(Level.OFF);
        InternalLoggerFactory.setDefaultFactory(JdkLoggerFactory.INSTANCE);
    }

    final Settings settings;
    final Spool spool;
    final Inbox inbox = new Inbox();

    private final CountDownLatch closed = new CountDownLatch(1);
    private final Map<PartyId, Connection> live = new HashMap<>();
    private final Map<PartyId, Traffic> past = new HashMap<>();
    /** The connections that the party knows of. What it meant for one must not go down the next. */
    private final Map<PartyId, Connection> known = new HashMap<>();

    private Lease lease = new Lease();
    private long exchange;

    NetworkLink(Settings settings) {
        this.settings = settings;
        spool = new Spool(settings.spool(), settings.limits());
    }

    @Override
    public final synchronized void send(PartyId to, Packet packet) {
        if (!to.equals(PartyId.COORDINATOR)) {
            enter(packet.exchange());
        }
        Connection connection = known.get(to);
        if (connection != null && isOpen()) {
            connection.send(packet, packet.frames().count() == 0 ? () -> {} : lease.share());
        }
    }

    @Override
    public final Optional<Signal> receive(long timeoutMillis) throws Abort {
        return inbox.take(timeoutMillis).map(this::handOver);
    }

    private synchronized Signal handOver(Inbox.Entry entry) {
        switch (entry.signal()) {
            case Joined(PartyId peer) -> known.put(peer, entry.connection());
            case Left(PartyId peer) -> known.remove(peer);
            case Arrived(PartyId peer, Packet packet) -> {
                if (peer.equals(PartyId.COORDINATOR)) {
                    enter(packet.exchange());
                }
                lease.add(entry.release());
            }
        }
        return entry.signal();
    }

    /** Only the coordinator's packets begin an exchange. */
    private void enter(long number) {
        if (number != exchange) {
            exchange = number;
            endLease();
        }
    }

    private synchronized void endLease() {
        lease.release();
        lease = new Lease();
    }

    final synchronized int messagesHeld() {
        return lease.size();
    }

    /** Asks the gate again about everyone who is connected. This also happens by itself, every heartbeat. */
    public final void review() {
        connections().forEach(Connection::review);
    }

    /** Every peer that has ever been connected. */
    public final synchronized SortedMap<PartyId, Traffic> traffic() {
        SortedMap<PartyId, Traffic> all = new TreeMap<>(past);
        live.forEach((peer, connection) -> all.put(peer, total(connection, true)));
        return all;
    }

    private Traffic total(Connection connection, boolean connected) {
        Traffic before = past.getOrDefault(connection.peer, new Traffic(false, 0, 0));
        return new Traffic(
                connected,
                before.sent() + connection.pipe.sent.get(),
                before.received() + connection.pipe.received.get());
    }

    /** Waits until each peer has all that was sent to it, or has taken nothing for as long as it may be silent. */
    @Override
    public final void close() {
        List<Connection> last;
        synchronized (this) {
            closed.countDown();
            last = connections();
        }
        inbox.close();
        last.forEach(Connection::finish);
        long before = -1;
        while (before < sent(last)) {
            before = sent(last);
            long deadline = System.nanoTime() + settings.limits().silence().toNanos();
            if (last.stream().allMatch(each -> each.awaitOver(Duration.ofNanos(deadline - System.nanoTime())))) {
                break;
            }
        }
        last.forEach(connection -> connection.pipe.shut(new IOException("the link was closed")));
        stop();
        endLease();
    }

    private static long sent(List<Connection> connections) {
        return connections.stream().mapToLong(each -> each.pipe.sent.get()).sum();
    }

    /** Stops making or taking connections. */
    abstract void stop();

    private synchronized List<Connection> connections() {
        return List.copyOf(live.values());
    }

    final boolean isOpen() {
        return closed.getCount() > 0;
    }

    /** Rests, and says whether the link is still open. */
    final boolean rest(Duration time) {
        try {
            return !closed.await(time.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException _) {
            return false;
        }
    }

    final void startReviews() {
        start("link-review", () -> {
            while (rest(settings.limits().heartbeat())) {
                review();
            }
        });
    }

    /** A listener that fails is reported, and must not take the thread that reconnects with it. */
    final void tell(Notice notice) {
        try {
            settings.notices().accept(notice);
        } catch (RuntimeException e) {
            Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), e);
        }
    }

    static void start(String name, Runnable task) {
        Thread.ofPlatform().daemon().name(name).start(task);
    }

    /** Reads from the connection until it ends, and returns why it did. It replaces the peer's earlier one. */
    final IOException serve(Connection connection) {
        PartyId peer = connection.peer;
        for (Connection earlier = claim(connection); earlier != null; earlier = claim(connection)) {
            earlier.pipe.shut(new Refusal("another connection was made as " + peer + "; is it running twice?"));
            earlier.awaitOver(settings.limits().silence());
        }
        try {
            inbox.add(new Joined(peer), connection, () -> {});
            start("link-write", connection::write);
            tell(new Notice.Connected(peer));
            IOException why = connection.pipe.shut(read(connection));
            tell(new Notice.Disconnected(peer, Reasons.of(why)));
            return why;
        } finally {
            connection.finish();
            leave(connection);
        }
    }

    /** Makes this the peer's connection, or returns the one that is in the way. */
    private synchronized @Nullable Connection claim(Connection connection) {
        if (!isOpen()) {
            connection.finish();
        }
        return live.putIfAbsent(connection.peer, connection);
    }

    private synchronized void leave(Connection connection) {
        past.put(connection.peer, total(connection, false));
        live.remove(connection.peer);
        inbox.add(new Left(connection.peer), connection, () -> {});
        connection.markOver();
    }

    private IOException read(Connection connection) {
        Pipe pipe = connection.pipe;
        try {
            while (true) {
                if (Wire.readKind(pipe) == Wire.PACKET) {
                    inbox.requireRoom(connection.peer);
                    Wire.Head head = Wire.readHead(pipe);
                    Spool.Kept body = spool.read(connection.peer, head, pipe.in);
                    Packet packet = new Packet(head.exchange(), head.step(), body.frames());
                    inbox.add(new Arrived(connection.peer, packet), connection, body.release());
                }
            }
        } catch (IOException e) {
            return e;
        } catch (RuntimeException | OutOfMemoryError e) {
            return new IOException("a message could not be taken in: " + Reasons.of(e), e);
        }
    }
}
