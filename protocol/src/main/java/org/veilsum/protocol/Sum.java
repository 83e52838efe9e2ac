package org.veilsum.protocol;

import java.util.Collections;
import java.util.SortedSet;
import java.util.TreeSet;

/** The exact sum of the contributors' vectors. The run keeps {@code values} for replay: do not change them. */
public record Sum(int[] values, SortedSet<PartyId> contributors) {
    /** The width of a slot. */
    public static final int BITS = 30;

    /** A program keeps every value, and every sum of values, strictly between {@code -LIMIT} and {@code LIMIT}. */
    public static final int LIMIT = 1 << (BITS - 1);

    public Sum {
        contributors = Collections.unmodifiableSortedSet(new TreeSet<>(contributors));
    }
}
