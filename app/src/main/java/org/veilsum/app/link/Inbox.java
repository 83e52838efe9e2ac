package org.veilsum.app.link;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Link;

/** The signals that the party has not taken yet, from all connections. */
final class Inbox {
    /** A signal, the connection that it came by, and what gives its room back. */
    record Entry(Link.Signal signal, Connection connection, Runnable release) {}

    private final Queue<Entry> entries = new ArrayDeque<>();
    /** By peer and not by connection, so that connecting again buys no more room. */
    private final Map<PartyId, Integer> unread = new HashMap<>();

    private boolean closed;

    synchronized void requireRoom(PartyId peer) throws Refusal {
        if (unread.getOrDefault(peer, 0) > Limits.QUEUED) {
            throw new Refusal("more than " + Limits.QUEUED + " messages were waiting to be read");
        }
    }

    synchronized void add(Link.Signal signal, Connection connection, Runnable release) {
        if (closed) {
            release.run();
            return;
        }
        entries.add(new Entry(signal, connection, release));
        unread.merge(connection.peer, 1, Integer::sum);
        notifyAll();
    }

    synchronized Optional<Entry> take(long timeoutMillis) throws Abort {
        long start = System.nanoTime();
        long timeout = TimeUnit.MILLISECONDS.toNanos(timeoutMillis);
        try {
            for (long left = timeout; entries.isEmpty() && !closed && left > 0; ) {
                TimeUnit.NANOSECONDS.timedWait(this, left);
                left = timeout - (System.nanoTime() - start);
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new Abort(Abort.Reason.STOPPED, "interrupted");
        }
        if (closed) {
            throw new Abort(Abort.Reason.STOPPED, "the link was closed");
        }
        Optional<Entry> next = Optional.ofNullable(entries.poll());
        next.ifPresent(entry -> unread.merge(entry.connection().peer, -1, Integer::sum));
        return next;
    }

    synchronized void close() {
        closed = true;
        entries.forEach(entry -> entry.release().run());
        entries.clear();
        unread.clear();
        notifyAll();
    }
}
