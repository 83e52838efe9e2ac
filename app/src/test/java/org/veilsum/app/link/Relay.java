package org.veilsum.app.link;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** A line between a spoke and a port on loopback, which a test can cut or freeze. */
public class Relay implements AutoCloseable {
    private final ServerSocket listener;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final AtomicLong untilCut = new AtomicLong(Long.MAX_VALUE);
    private final AtomicLong callers = new AtomicLong();
    private volatile int target;
    private volatile boolean frozen;

    /** Turns callers away until it is given a port to lead to. */
    public Relay() {
        try {
            listener = new ServerSocket(0, 256, InetAddress.ofLiteral("127.0.0.1"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        NetworkLink.start("relay", this::accept);
    }

    public Address address() {
        return new Address("127.0.0.1", listener.getLocalPort());
    }

    /** Port 0 turns new callers away. */
    public void leadTo(int port) {
        target = port;
    }

    /** Breaks the connections that there are. */
    public void cut() {
        sockets.forEach(this::drop);
    }

    /** Cuts once, when this many more bytes have passed in either direction. */
    public void cutAfter(long bytes) {
        untilCut.set(bytes);
    }

    /** While frozen, nothing passes and neither end is told: a dead line. */
    public void freeze(boolean now) {
        frozen = now;
    }

    public long callers() {
        return callers.get();
    }

    /** Talks to a caller before anything is passed on, and says whether to go on. */
    protected boolean greet(Socket caller) throws IOException {
        return true;
    }

    private void accept() {
        try {
            while (true) {
                Socket caller = listener.accept();
                sockets.add(caller);
                callers.incrementAndGet();
                NetworkLink.start("relay-up", () -> connect(caller));
            }
        } catch (IOException _) {
            cut();
        }
    }

    private void connect(Socket caller) {
        try {
            int port = target;
            if (greet(caller) && port != 0) {
                Socket onward = new Socket(listener.getInetAddress(), port);
                sockets.add(onward);
                NetworkLink.start("relay-down", () -> pump(onward, caller));
                pump(caller, onward);
            }
        } catch (IOException _) {
            // Nobody is at the far end, which the caller learns from being dropped.
        }
        drop(caller);
    }

    private void pump(Socket from, Socket to) {
        byte[] buffer = new byte[64 << 10];
        try {
            to.setTcpNoDelay(true);
            int count;
            while ((count = from.getInputStream().read(buffer)) > 0) {
                waitForThaw(from);
                if (untilCut.addAndGet(-count) < 0) {
                    untilCut.set(Long.MAX_VALUE);
                    break;
                }
                to.getOutputStream().write(buffer, 0, count);
            }
        } catch (IOException _) {
            // One end has gone, and the other follows below.
        }
        waitForThaw(from);
        drop(from);
        drop(to);
    }

    private void waitForThaw(Socket from) {
        while (frozen && !from.isClosed()) {
            LockSupport.parkNanos(10_000_000);
        }
    }

    private void drop(Closeable socket) {
        sockets.removeIf(socket::equals);
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        drop(listener);
        cut();
    }
}
