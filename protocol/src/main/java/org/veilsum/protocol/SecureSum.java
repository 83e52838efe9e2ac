package org.veilsum.protocol;

import java.util.Optional;
import java.util.function.Supplier;

/** A program's only way to reach the other sites. */
public interface SecureSum {
    Terms terms();

    /**
     * Adds one vector from each site. Empty only if the request's cohort allows the sum to be called off.
     *
     * @param input this site's vector. It is asked for at most once, and only if this party contributes now: not at the
     *     coordinator, not at a site outside the cohort, and not while a finished sum is replayed. So it must not change
     *     anything that later steps depend on.
     */
    Optional<Sum> sum(Request request, Supplier<int[]> input) throws Abort;

    /**
     * Marks a point from which the program can be run again, so that the sums before it can be forgotten.
     *
     * @param state everything that the rest of the program depends on, in the same bytes at every party. It is handed
     *     to sites that catch up, so it holds nothing of this site's own.
     */
    void checkpoint(byte[] state);
}
