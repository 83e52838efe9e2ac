package org.veilsum.protocol.run;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Event;
import org.veilsum.protocol.channel.Spoke;
import org.veilsum.protocol.round.Epoch;

/** The loop of every party but the coordinator: answer the roll call, carry out the order, survive a failed attempt. */
final class Follower<K extends Follower.Keys> {
    /** A party's keys for one epoch. */
    interface Keys {
        Epoch epoch();
    }

    @FunctionalInterface
    interface KeySetUp<K> {
        K run() throws Abort;
    }

    @FunctionalInterface
    interface Handler {
        /** Carries out the order, and says whether the wait is over. */
        boolean obey(Order order) throws Abort;
    }

    private final Spoke channel;
    private final Seat seat;
    private final KeySetUp<K> setUp;
    private @Nullable K keys;

    Follower(Spoke channel, Seat seat, KeySetUp<K> setUp) {
        this.channel = channel;
        this.seat = seat;
        this.setUp = setUp;
    }

    K keys() throws Abort {
        if (keys == null) {
            throw new Abort(Abort.Reason.MALFORMED, "an order came before any keys were made");
        }
        return keys;
    }

    /** Follows orders until the handler is done, or the coordinator has been disconnected for {@code absence}. */
    void follow(Optional<Ready.Standing> standing, Optional<Duration> absence, Handler handler) throws Abort {
        boolean done = false;
        while (!done && channel.awaitRollCall(absence)) {
            try {
                Optional<byte[]> epoch = Optional.ofNullable(keys)
                        .map(held -> held.epoch().context().digest());
                channel.send(Ready.STEP, new Ready(epoch, standing));
                Order order = channel.receive(Order.STEP);
                if (order instanceof Order.Stop stop) {
                    throw new Abort(Abort.Reason.STOPPED, "the coordinator stopped the run: " + stop.reason());
                } else if (order == Order.Simple.MAKE_KEYS) {
                    keys = null;
                    K made = setUp.run();
                    keys = made;
                    seat.events().accept(new Event.Keyed(made.epoch().sites()));
                } else {
                    done = handler.obey(order);
                }
            } catch (Abort failure) {
                switch (failure.reason()) {
                    case INTERRUPTED -> {}
                    case MALFORMED, TOO_FEW -> {
                        channel.decline();
                        seat.events().accept(new Event.Retrying(failure.getMessage()));
                    }
                    case FAILED_CHECK, REFUSED, STOPPED -> throw failure;
                }
            }
        }
    }

    static Abort outOfPlace() {
        return new Abort(Abort.Reason.MALFORMED, "the coordinator gave an order that does not fit this party's state");
    }
}
