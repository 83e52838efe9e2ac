package org.veilsum.protocol.channel;

import java.util.Optional;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;

/**
 * One party's connections: the coordinator's to everyone, or another party's to the coordinator. A link says truly who
 * sent what, and keeps it from third parties. Between a peer's {@link Joined} and {@link Left}, its packets arrive whole,
 * in order and without gaps. One thread uses a link.
 */
public interface Link {
    /** What a link reports. */
    sealed interface Signal {}

    /** The peer is connected. It follows a {@link Left} if the peer was connected before. */
    record Joined(PartyId peer) implements Signal {}

    /** The peer's connection ended. */
    record Left(PartyId peer) implements Signal {}

    /** A packet arrived. Its frames can be read until the next exchange begins. */
    record Arrived(PartyId peer, Packet packet) implements Signal {}

    /** Sends the packet, or drops it if the peer is not connected. */
    void send(PartyId to, Packet packet);

    /**
     * The next signal, or none if the time runs out first.
     *
     * @throws Abort with {@link Abort.Reason#STOPPED} when the link is closed for good
     */
    Optional<Signal> receive(long timeoutMillis) throws Abort;

    /** The clock that timeouts run on, in milliseconds from any origin. */
    default long now() {
        return System.nanoTime() / 1_000_000;
    }
}
