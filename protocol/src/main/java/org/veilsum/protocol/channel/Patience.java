package org.veilsum.protocol.channel;

import java.time.Duration;

/**
 * How long the coordinator waits.
 *
 * @param absence how long a party may be disconnected before roll calls stop waiting for it; paid once for each outage
 * @param step how long a connected party may take over one step, local training included
 * @param pause the longest rest between attempts that cannot go on
 * @param attempts how many exchanges in a row may pass without a finished sum before the run is given up
 */
public record Patience(Duration absence, Duration step, Duration pause, long attempts) {
    /** In one process, a party that has left never comes back and one that is there always answers. */
    public static final Patience IN_PROCESS = new Patience(Duration.ZERO, Duration.ofDays(365), Duration.ZERO, 12);
}
