package org.veilsum.crypto.functional;

import java.util.OptionalLong;
import org.veilsum.crypto.Malformed;

/**
 * Bounded discrete logarithms by baby steps and giant steps, searching outwards from zero.
 *
 * <p>The table of baby steps starts tiny and doubles whenever the giant steps since it last grew have cost as much as
 * doubling does. So a few small sums never pay for a large table, many wide ones soon get one, and the total stays
 * within a small factor of the best fixed size. The table holds nothing secret.
 */
final class DiscreteLog<E> {
    /** A cyclic group with a fixed generator, written additively. */
    interface Group<E> {
        /** A new element. */
        E times(long multiple);

        /** Overwrites and returns the target. */
        E addTo(E target, E term);

        boolean equal(E one, E other);

        /** Evenly spread bits that an element shares with its negative, so that one entry serves both. */
        long fingerprint(E element);
    }

    private static final int FIRST_SIZE = 1 << 6;

    /** 64 MB, and at most 128 giant steps for a 30-bit value. */
    private static final int LAST_SIZE = 1 << 22;

    /** An entry is a fingerprint above these bits and the multiple plus one in them. Zero marks a free place. */
    private static final int MULTIPLE_BITS = 23;

    private final Group<E> group;
    private long[] table = new long[0];

    /** The table holds the multiples in [0, size). */
    private int size;

    private long giantSteps;

    DiscreteLog(Group<E> group) {
        this.group = group;
        grow(FIRST_SIZE);
    }

    /** The x with |x| <= bound whose multiple of the generator is the target. */
    long find(E target, long bound) throws Malformed {
        OptionalLong found = near(target, 0, target);
        for (long searched = size - 1L; found.isEmpty() && searched < bound; ) {
            if (outgrown()) {
                grow(2 * size);
            }
            long stride = 2L * size - 1;
            long centre = searched + size;
            E above = group.addTo(group.times(-centre), target);
            E below = group.addTo(group.times(centre), target);
            E down = group.times(-stride);
            E up = group.times(stride);
            for (; found.isEmpty() && searched < bound && !outgrown(); centre += stride) {
                found = near(above, centre, target);
                if (found.isEmpty()) {
                    found = near(below, -centre, target);
                }
                group.addTo(above, down);
                group.addTo(below, up);
                searched += stride;
                giantSteps += 2;
            }
        }
        if (found.isEmpty() || Math.abs(found.getAsLong()) > bound) {
            throw new Malformed("decryption failed");
        }
        return found.getAsLong();
    }

    /** Looks up the target less {@code centre} generators. Fingerprints are short, so every hit is confirmed. */
    private OptionalLong near(E shifted, long centre, E target) {
        long key = group.fingerprint(shifted) << MULTIPLE_BITS;
        for (int place = place(key); table[place] != 0; place = next(place)) {
            if ((table[place] ^ key) >>> MULTIPLE_BITS == 0) {
                long multiple = (table[place] ^ key) - 1;
                for (long candidate : new long[] {centre + multiple, centre - multiple}) {
                    if (group.equal(group.times(candidate), target)) {
                        return OptionalLong.of(candidate);
                    }
                }
            }
        }
        return OptionalLong.empty();
    }

    private boolean outgrown() {
        return giantSteps >= size && size < LAST_SIZE;
    }

    private void grow(int newSize) {
        long[] old = table;
        table = new long[2 * newSize];
        for (long entry : old) {
            if (entry != 0) {
                insert(entry);
            }
        }
        E generator = group.times(1);
        for (E element = group.times(size); size < newSize; size++) {
            insert((group.fingerprint(element) << MULTIPLE_BITS) | (size + 1L));
            group.addTo(element, generator);
        }
        giantSteps = 0;
    }

    private void insert(long entry) {
        int place = place(entry);
        while (table[place] != 0) {
            place = next(place);
        }
        table[place] = entry;
    }

    private int place(long entry) {
        return (int) (entry >>> MULTIPLE_BITS) & (table.length - 1);
    }

    private int next(int place) {
        return (place + 1) & (table.length - 1);
    }
}
