package org.veilsum.learning.optimise;

import java.util.Random;

/** Seeded orders of rows or parameters. {@link Random}'s sequence is fixed by its specification, on every JDK. */
public final class Order {
    private Order() {}

    /** The numbers from 0 to {@code count - 1}, shuffled. */
    public static int[] shuffled(int count, Random random) {
        int[] order = new int[count];
        for (int i = 0; i < count; i++) {
            int other = random.nextInt(i + 1);
            order[i] = order[other];
            order[other] = i;
        }
        return order;
    }
}
