package org.veilsum.protocol.channel;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilsum.crypto.Malformed;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;

/** The channel of a site, helper or enclave. It reaches only the coordinator, which relays the rest. */
public final class Spoke {
    private static final long A_WHILE = Duration.ofHours(1).toMillis();

    private final Link link;
    private boolean connected;
    private long exchange;
    private @Nullable Packet next;

    public Spoke(Link link) {
        this.link = link;
    }

    /** The number that the coordinator gave the current exchange. */
    public long exchange() {
        return exchange;
    }

    /**
     * Drops what is left of the current exchange and waits for the next.
     *
     * @param absence how long the coordinator may stay disconnected, if there is a limit
     * @return false if it stayed away longer
     */
    public boolean awaitRollCall(Optional<Duration> absence) throws Abort {
        Packet packet = next;
        next = null;
        while (packet == null || !packet.step().equals(Packet.ROLL_CALL)) {
            boolean limited = !connected && absence.isPresent();
            Optional<Link.Signal> signal =
                    link.receive(limited ? absence.orElseThrow().toMillis() : A_WHILE);
            if (signal.isEmpty() && limited) {
                return false;
            }
            packet = signal.isPresent() ? takeIn(signal.get()) : null;
        }
        exchange = packet.exchange();
        return true;
    }

    public <M> void send(Step<M> step, M message) {
        link.send(PartyId.COORDINATOR, new Packet(exchange, step.name(), step.encode(message)));
    }

    /** The coordinator's next message, which must be of this step. */
    public <M> M receive(Step<M> step) throws Abort {
        Packet packet = peek();
        next = null;
        try {
            if (!packet.step().equals(step.name())) {
                throw new Malformed("another message came in its place");
            }
            return step.decode(packet.frames());
        } catch (Malformed e) {
            throw Abort.malformed(step.name(), e);
        }
    }

    /** Waits for the coordinator's next message and says whether it is of this step, for steps that may not come. */
    public boolean isNext(Step<?> step) throws Abort {
        return peek().step().equals(step.name());
    }

    /** Tells the coordinator not to wait for this party in this exchange. */
    public void decline() {
        link.send(PartyId.COORDINATOR, Packet.empty(exchange, Packet.DECLINE));
    }

    private Packet peek() throws Abort {
        while (next == null) {
            Optional<Link.Signal> signal = link.receive(A_WHILE);
            if (signal.isPresent()) {
                Packet packet = takeIn(signal.get());
                if (packet == null) {
                    throw new Abort(Abort.Reason.INTERRUPTED, "the connection to the coordinator dropped");
                }
                next = packet.exchange() == exchange || packet.step().equals(Packet.ROLL_CALL) ? packet : null;
            }
        }
        if (next.step().equals(Packet.ROLL_CALL)) {
            throw new Abort(Abort.Reason.INTERRUPTED, "the coordinator began a new attempt");
        }
        return next;
    }

    private @Nullable Packet takeIn(Link.Signal signal) {
        connected = !(signal instanceof Link.Left);
        return signal instanceof Link.Arrived arrived ? arrived.packet() : null;
    }
}
