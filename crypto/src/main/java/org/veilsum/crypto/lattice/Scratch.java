package org.veilsum.crypto.lattice;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Working memory that one thread uses for one block after another. A block needs more of it than its ciphertext is long,
 * and new memory is never in the cache.
 */
public final class Scratch {
    private final List<long[]> rows = new ArrayList<>();
    private int used;

    /** Takes back every row that was handed out. */
    void recycle() {
        used = 0;
    }

    long[] zeros(int width) {
        if (used == rows.size()) {
            rows.add(new long[width]);
        } else if (rows.get(used).length == width) {
            Arrays.fill(rows.get(used), 0);
        } else {
            rows.set(used, new long[width]);
        }
        return rows.get(used++);
    }
}
