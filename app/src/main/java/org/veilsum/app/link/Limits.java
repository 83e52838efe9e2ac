package org.veilsum.app.link;

import java.time.Duration;

/**
 * The link's timing, and what it allows each peer.
 *
 * @param heartbeat how long an end stays quiet at most
 * @param silence how long the other end may be quiet, or take over the handshake
 * @param memory the bytes of all peers' messages that are kept in memory; the rest go to the spool
 * @param spool the bytes of one peer's messages in the spool
 */
public record Limits(Duration heartbeat, Duration silence, long memory, long spool) {
    public static final Limits DEFAULT = new Limits(
            Duration.ofSeconds(10),
            Duration.ofSeconds(60),
            Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 8),
            16L << 30);

    static final long MESSAGE_BYTES = 8L << 30;
    static final int FRAMES = 1 << 16;
    static final int MESSAGES_A_SECOND = 20_000;
    /** Of one peer's messages that the party has not taken, and of those to one peer that have not left. */
    static final int QUEUED = 1024;

    static final int SPOOLED_MESSAGES = 64;
    /** The spool leaves this much of its disk for the party's records. */
    static final long FREE_DISK = 256 << 20;
    /** Connections that have not been admitted yet. */
    static final int CALLERS = 512;

    public Limits withTiming(Duration newHeartbeat, Duration newSilence) {
        return new Limits(newHeartbeat, newSilence, memory, spool);
    }

    Duration longestBackOff() {
        return heartbeat.dividedBy(2);
    }

    /** Far longer than the silence, because a slow reader is seen to make progress only once for each half window. */
    Duration stall() {
        return silence.multipliedBy(10);
    }
}
