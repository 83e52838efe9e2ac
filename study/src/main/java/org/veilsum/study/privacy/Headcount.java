package org.veilsum.study.privacy;

import java.util.Arrays;
import java.util.function.Supplier;
import org.veilsum.protocol.Abort;
import org.veilsum.study.file.Rows;
import org.veilsum.study.file.Study;

/**
 * The noised number of training rows, from which the later sums take their scale and their share of the budget.
 *
 * @param rows at least 1, and never so far below the noise that dividing by it would blow up
 * @param most more than the sites can have, short of noise that never occurs
 * @param prevalence the share of positive rows, for a binary task
 * @param faint whether even this count is lost in its noise
 */
record Headcount(double rows, double most, double prevalence, boolean faint) {
    private static final double SHARE = 0.02;
    private static final double ROWS_AT_A_SITE = 1 << 22;

    static Headcount take(NoisySums sums, Study study, Supplier<Rows> own) throws Abort {
        int cells = study.task() == Study.Task.BINARY ? 2 : 1;
        var sum = sums.statistic(Query.counts("row counts", cells, 1, ROWS_AT_A_SITE), SHARE * sums.budget(), () -> {
            double[] counts = new double[cells];
            for (double label : own.get().labels()) {
                counts[cells == 1 ? 0 : (int) label]++;
            }
            return counts;
        });
        double least = Math.max(1, sum.noise());
        double[] counts =
                Arrays.stream(sum.values()).map(count -> Math.max(least, count)).toArray();
        double rows = Arrays.stream(counts).sum();
        return new Headcount(rows, rows + 16 * least, counts[cells - 1] / rows, rows < 5 * least);
    }
}
