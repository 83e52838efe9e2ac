package org.veilsum.learning.stats;

import static org.veilsum.learning.features.Census.LEAST_ROWS;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.veilsum.learning.features.Moments;

/**
 * Censored rows and events for some groups of rows, by period of a public time grid. No row's own time is in it.
 *
 * @param ends of all periods but the last, which is open; a period includes its end
 * @param counts by group, then by period: censored rows, then events
 */
public record LifeTable(double[] ends, long[] counts) {
    private static final int EVENTS_IN_A_PERIOD = 10;
    private static final int MOST_PERIODS = 24;
    private static final double REACH = 2.5;

    /**
     * A period of a curve.
     *
     * @param time its end
     * @param atRisk at its start
     * @param survival at its end
     */
    public record Step(
            double time, long atRisk, long events, long censored, double survival, Optional<Interval> interval) {}

    /** Round times from zero to well past the mean follow-up, as close as the number of events allows. */
    public static double[] grid(Moments times, long events) {
        int periods = Math.clamp(events / EVENTS_IN_A_PERIOD, 2, MOST_PERIODS);
        double[] edges = Grid.covering(0, times.mean() + REACH * times.deviation(), periods)
                .edges();
        return Arrays.copyOfRange(edges, 1, edges.length);
    }

    public static int length(double[] ends, int groups) {
        return 2 * groups * (ends.length + 1);
    }

    /** One site's counts. */
    public static long[] count(double[] ends, int groups, IntUnaryOperator group, double[] times, double[] events) {
        long[] counts = new long[length(ends, groups)];
        for (int row = 0; row < times.length; row++) {
            int found = Arrays.binarySearch(ends, times[row]);
            int period = found < 0 ? -found - 1 : found;
            counts[2 * (group.applyAsInt(row) * (ends.length + 1) + period) + (int) events[row]]++;
        }
        return counts;
    }

    /**
     * Joins periods until no count is small. It joins them alike in all groups, or one group's would be the whole less
     * the others'. Empty if no period with an end is left.
     */
    public Optional<LifeTable> withoutSmallCells() {
        List<Merging.Run> runs = Merging.runs(
                ends.length + 1,
                (from, to) -> IntStream.range(0, 2 * groups())
                        .mapToLong(cell -> total(cell / 2, cell % 2, from, to))
                        .allMatch(count -> count == 0 || count >= LEAST_ROWS));
        if (runs.size() < 2) {
            return Optional.empty();
        }
        long[] joined = new long[2 * groups() * runs.size()];
        Arrays.setAll(joined, cell -> {
            Merging.Run run = runs.get(cell / 2 % runs.size());
            return total(cell / 2 / runs.size(), cell % 2, run.from(), run.to());
        });
        return Optional.of(new LifeTable(ends(runs), joined));
    }

    /** Those of these ends that leave enough events in each period for a group with this share of the rows. */
    public double[] endsFor(double share) {
        return ends(Merging.runs(ends.length + 1, (from, to) -> share * total(0, 1, from, to) >= LEAST_ROWS));
    }

    /**
     * The product-limit estimate, with Greenwood's variance on the log-log scale. A row censored within a period counts
     * as at risk for half of it.
     */
    public List<Step> curve(int group) {
        List<Step> steps = new ArrayList<>();
        long atRisk = total(group, 0, 0, ends.length + 1) + total(group, 1, 0, ends.length + 1);
        double survival = 1;
        double greenwood = 0;
        for (int period = 0; period < ends.length && atRisk > 0; period++) {
            long censored = total(group, 0, period, period + 1);
            long events = total(group, 1, period, period + 1);
            double exposed = atRisk - censored / 2.0;
            survival *= 1 - events / exposed;
            greenwood += events / (exposed * (exposed - events));
            steps.add(new Step(ends[period], atRisk, events, censored, survival, interval(survival, greenwood)));
            atRisk -= events + censored;
        }
        return steps;
    }

    private static Optional<Interval> interval(double survival, double greenwood) {
        if (survival == 0 || survival == 1) {
            return Optional.empty();
        }
        double hazard = -StrictMath.log(survival);
        return Optional.of(Interval.around(StrictMath.log(hazard), Math.sqrt(greenwood) / hazard)
                .map(log -> StrictMath.exp(-StrictMath.exp(log))));
    }

    private double[] ends(List<Merging.Run> runs) {
        return runs.stream().skip(1).mapToDouble(run -> ends[run.from() - 1]).toArray();
    }

    private int groups() {
        return counts.length / length(ends, 1);
    }

    private long total(int group, int event, int from, int to) {
        return IntStream.range(from, to)
                .mapToLong(period -> counts[2 * (group * (ends.length + 1) + period) + event])
                .sum();
    }
}
