package org.veilsum.app.link;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Packet;

/** A pipe to a peer that the gate has admitted, and the packets that wait to go down it. They are shared, not copied. */
final class Connection {
    private record Outgoing(Packet packet, Runnable release) {}

    final Pipe pipe;
    final PartyId peer;

    private final Settings settings;
    private final X509Certificate certificate;
    private final byte[] greeting;
    private final Queue<Outgoing> outbox = new ArrayDeque<>();
    private final CountDownLatch over = new CountDownLatch(1);
    private boolean closing;

    /** Reads the other end's hello, and asks the gate. */
    Connection(Pipe pipe, Settings settings) throws IOException {
        this.pipe = pipe;
        this.settings = settings;
        greeting = Wire.readHello(pipe);
        certificate = pipe.peerCertificate();
        peer = admit();
    }

    private PartyId admit() throws Refusal {
        Optional<String> fault = Trust.outOfDate(certificate);
        if (fault.isPresent()) {
            throw new Refusal("the certificate of " + certificate.getSubjectX500Principal() + " " + fault.get());
        }
        try {
            return settings.gate().admit(certificate, greeting.clone());
        } catch (RuntimeException e) {
            throw new Refusal(
                    "the certificate could not be checked (" + e.getClass().getSimpleName() + ")");
        }
    }

    /** Ends the connection unless the gate still admits the peer under the same name. */
    void review() {
        try {
            if (!admit().equals(peer)) {
                throw new Refusal("the certificate now belongs to another party");
            }
        } catch (Refusal e) {
            pipe.shut(e);
        }
    }

    /** Never waits. {@code release} runs once the packet has left or been dropped. */
    synchronized void send(Packet packet, Runnable release) {
        if (closing) {
            release.run();
            return;
        }
        outbox.add(new Outgoing(packet, release));
        notifyAll();
        if (outbox.size() > Limits.QUEUED) {
            pipe.shut(new Refusal("more than " + Limits.QUEUED + " messages were waiting to be sent"));
        }
    }

    /** Takes no more packets, and says goodbye after those that wait. */
    synchronized void finish() {
        closing = true;
        notifyAll();
    }

    /** Writes packets, and heartbeats between them, until the connection is finished or fails. */
    void write() {
        try {
            boolean open = true;
            while (open) {
                Outgoing next = next();
                if (next != null) {
                    write(next);
                } else if (isDrained()) {
                    Wire.writeGoodbye(pipe, "the other end closed the connection");
                    open = false;
                } else {
                    Wire.writeHeartbeat(pipe);
                }
            }
        } catch (IOException e) {
            pipe.onEnd(e);
        } catch (RuntimeException | OutOfMemoryError e) {
            pipe.shut(new IOException("a message could not be sent: " + Reasons.of(e), e));
        } finally {
            dropAll();
        }
    }

    private void write(Outgoing next) throws IOException {
        try {
            Wire.writePacket(pipe, next.packet());
        } finally {
            next.release().run();
        }
        if (isIdle()) {
            pipe.out.flush();
        }
    }

    @SuppressWarnings("WaitNotInLoop") // Waking early costs one heartbeat more.
    private synchronized @Nullable Outgoing next() throws InterruptedIOException {
        if (outbox.isEmpty() && !closing) {
            try {
                wait(settings.limits().heartbeat().toMillis());
            } catch (InterruptedException _) {
                throw new InterruptedIOException("interrupted");
            }
        }
        return outbox.poll();
    }

    private synchronized boolean isIdle() {
        return outbox.isEmpty();
    }

    private synchronized boolean isDrained() {
        return closing && outbox.isEmpty();
    }

    private synchronized void dropAll() {
        closing = true;
        outbox.forEach(dropped -> dropped.release().run());
        outbox.clear();
    }

    /** The party has been told that the peer left. */
    void markOver() {
        over.countDown();
    }

    boolean awaitOver(Duration wait) {
        try {
            return over.await(wait.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
