package org.veilsum.study.train;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import org.veilsum.learning.optimise.Order;

/** The two ways in which a site chooses the parameters that it registers for. */
final class Selection {
    private Selection() {}

    /** The {@code count} parameters with the largest updates; of equal ones, the first. */
    static BitSet largest(float[] update, int count) {
        float[] sizes = new float[update.length];
        for (int j = 0; j < sizes.length; j++) {
            sizes[j] = Math.abs(update[j]);
        }
        Arrays.sort(sizes);
        float least = sizes[sizes.length - count];
        int ties = 0;
        while (ties < count && sizes[sizes.length - count + ties] == least) {
            ties++;
        }
        var chosen = new BitSet(update.length);
        for (int j = 0; j < update.length; j++) {
            float size = Math.abs(update[j]);
            if (size > least || (size == least && ties-- > 0)) {
                chosen.set(j);
            }
        }
        return chosen;
    }

    /**
     * Each site's {@code count} parameters, from a public seed alone. Parameters are shuffled and dealt round the sites,
     * each to at least {@code least} of them: sites that chose independently would waste much of their share on
     * parameters that too few others chose.
     */
    static BitSet[] dealt(int parameters, int count, int sites, int least, long seed) {
        BitSet[] chosen = new BitSet[sites];
        Arrays.setAll(chosen, _ -> new BitSet(parameters));
        int[] order = Order.shuffled(parameters, new Random(seed));
        long places = (long) count * sites;
        long opened = Math.min(parameters, places / least);
        for (long place = 0; opened > 0 && place < places; place++) {
            chosen[(int) (place % sites)].set(order[(int) (place * opened / places)]);
        }
        return chosen;
    }
}
