package org.veilsum.protocol.channel;

import org.veilsum.protocol.Abort;

/** One party's whole part in a run, as a blocking method. */
@FunctionalInterface
public interface Party<R> {
    R run(Link link) throws Abort;
}
