package org.veilsum.crypto.functional;

import java.util.OptionalLong;
import java.util.function.Function;
import org.veilsum.crypto.Malformed;

/**
 * Bounded discrete logarithms by baby steps and giant steps, searching outwards from zero.
 *
 * <p>The table of baby steps starts tiny and doubles whenever the giant steps since it last grew have cost as much as
 * doubling does. So a few small sums never pay for a large table, many wide ones soon get one, and the total stays
 * within a small factor of the best fixed size. The table holds nothing secret.
 */
final class DiscreteLog<E> {
    /** Baby steps are taken a window at a time. */
    private static final int FIRST_SIZE = Group.WINDOW;

    /** Some four million baby steps in 64 MB, which leave at most three windows of giant steps for a 30-bit value. */
    private static final int LAST_SIZE = FIRST_SIZE << 16;

    /** An entry is a fingerprint above these bits and the multiple plus one in them. Zero marks a free place. */
    private static final int MULTIPLE_BITS = 23;

    private final Group<E> group;
    private final Function<E, long[]> babyWindows;
    private Function<E, long[]> giantWindows;
    private long[] table = new long[0];

    /** The table holds the multiples in [0, size). */
    private int size;

    private long giantSteps;

    DiscreteLog(Group<E> group) {
        this.group = group;
        babyWindows = group.windows(1);
        giantWindows = grow(FIRST_SIZE);
    }

    /** The x with |x| <= bound whose multiple of the generator is the target. */
    long find(E target, long bound) throws Malformed {
        OptionalLong found = lookUp(group.fingerprint(target), 0, target);
        for (long searched = -1; found.isEmpty() && searched < bound; ) {
            if (giantSteps >= size && size < LAST_SIZE) {
                giantWindows = grow(2 * size);
            }
            long radius = Group.WINDOW * stride() / 2;
            long centre = searched < 0 ? 0 : searched + 1 + radius;
            found = searchAround(centre, target);
            if (found.isEmpty() && centre != 0) {
                found = searchAround(-centre, target);
            }
            searched = centre + radius;
        }
        if (found.isEmpty() || Math.abs(found.getAsLong()) > bound) {
            throw new Malformed("decryption failed");
        }
        return found.getAsLong();
    }

    private OptionalLong searchAround(long centre, E target) {
        long[] fingerprints = giantWindows.apply(group.addTo(group.times(-centre), target));
        giantSteps += fingerprints.length;
        OptionalLong found = OptionalLong.empty();
        for (int i = 0; i < fingerprints.length && found.isEmpty(); i++) {
            found = lookUp(fingerprints[i], centre - (i - Group.REACH) * stride(), target);
        }
        return found;
    }

    /** Takes the fingerprint of the target less {@code offset} generators. It is short, so every hit is confirmed. */
    private OptionalLong lookUp(long fingerprint, long offset, E target) {
        long key = fingerprint << MULTIPLE_BITS;
        for (int place = place(key); table[place] != 0; place = next(place)) {
            if ((table[place] ^ key) >>> MULTIPLE_BITS == 0) {
                long multiple = (table[place] ^ key) - 1;
                for (long candidate : new long[] {offset + multiple, offset - multiple}) {
                    if (group.equal(group.times(candidate), target)) {
                        return OptionalLong.of(candidate);
                    }
                }
            }
        }
        return OptionalLong.empty();
    }

    private long stride() {
        return 2L * size - 1;
    }

    /** Returns the giant steps that suit the new table. */
    private Function<E, long[]> grow(int newSize) {
        long[] old = table;
        table = new long[2 * Integer.highestOneBit(newSize)];
        for (long entry : old) {
            if (entry != 0) {
                insert(entry);
            }
        }
        E step = group.times(Group.WINDOW);
        for (E centre = group.times((long) size + Group.REACH); size < newSize; group.addTo(centre, step)) {
            for (long fingerprint : babyWindows.apply(centre)) {
                size++;
                insert((fingerprint << MULTIPLE_BITS) | size);
            }
        }
        giantSteps = 0;
        return group.windows(stride());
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
