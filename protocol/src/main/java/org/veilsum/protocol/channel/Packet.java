package org.veilsum.protocol.channel;

import java.util.List;

/** A whole encoded message, with the exchange and the step that it belongs to. */
public record Packet(long exchange, String step, Frames frames) {
    static final String ROLL_CALL = "roll call";
    static final String DECLINE = "decline";

    static Packet empty(long exchange, String step) {
        return new Packet(exchange, step, Frames.of(List.of()));
    }
}
