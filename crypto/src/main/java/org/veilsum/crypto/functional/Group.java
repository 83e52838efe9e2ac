package org.veilsum.crypto.functional;

import java.util.function.Function;

/** A cyclic group with a fixed generator, written additively, as {@link DiscreteLog} needs it. */
interface Group<E> {
    /** How many strides a window reaches to either side of its centre. */
    int REACH = 32;

    int WINDOW = 2 * REACH + 1;

    /** A new element. */
    E times(long multiple);

    /** Overwrites and returns the target. */
    E addTo(E target, E term);

    boolean equal(E one, E other);

    /** Evenly spread low bits that an element shares with its negative, so that one table entry serves both. */
    long fingerprint(E element);

    /** From a centre to the fingerprints of centre + k * stride generators, for k from -REACH to REACH. */
    default Function<E, long[]> windows(long stride) {
        E step = times(stride);
        E toFirst = times(-REACH * stride);
        return centre -> {
            E element = addTo(addTo(times(0), toFirst), centre);
            long[] fingerprints = new long[WINDOW];
            for (int i = 0; i < WINDOW; i++) {
                fingerprints[i] = fingerprint(element);
                addTo(element, step);
            }
            return fingerprints;
        };
    }
}
