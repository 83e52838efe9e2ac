package org.veilsum.learning.stats;

import java.util.ArrayList;
import java.util.List;

/** Joins neighbouring bins until each is large enough to be shown. */
public final class Merging {
    /** The bins from {@code from} up to but not including {@code to}. */
    public record Run(int from, int to) {}

    public interface Enough {
        boolean test(int from, int to);
    }

    private Merging() {}

    /** Runs that cover all bins, each of which is enough; none if no such runs are found. */
    public static List<Run> runs(int bins, Enough enough) {
        List<Run> runs = new ArrayList<>();
        int from = 0;
        for (int to = 1; to < bins; to++) {
            if (enough.test(from, to)) {
                runs.add(new Run(from, to));
                from = to;
            }
        }
        while (!enough.test(from, bins)) {
            if (runs.isEmpty()) {
                return List.of();
            }
            from = runs.removeLast().from();
        }
        runs.add(new Run(from, bins));
        return runs;
    }
}
