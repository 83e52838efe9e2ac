package org.veilsum.study.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.veilsum.learning.stats.Interval;
import org.veilsum.study.report.page.Axis;
import org.veilsum.study.report.page.Cell;
import org.veilsum.study.report.page.Numbers;

/**
 * A forest plot as a table's column.
 *
 * @param ratios whether effects are logarithms, to be labelled with their exponentials
 */
record Forest(Axis axis, boolean ratios) {
    /** Ratios whose logarithms are evenly spaced ticks. The last caps the axis at 10,000 either way. */
    private static final double[] RATIO_STEPS = {1.1, 1.25, 2, 4, 10, 100};

    private static final int MOST_TICKS = 5;

    record Effect(double estimate, Optional<Interval> interval) {
        double width() {
            return interval.map(known -> known.high() - known.low()).orElse(0.0);
        }
    }

    /** An interval over six times as wide as the median runs off the axis, where it would squeeze all the others. */
    static Forest of(List<Effect> effects, boolean ratios) {
        double[] widths = effects.stream().mapToDouble(Effect::width).sorted().toArray();
        double low = 0;
        double high = 0;
        for (Effect effect : effects) {
            double reach = Math.min(effect.width(), 6 * widths[widths.length / 2]) / 2;
            low = Math.min(low, effect.estimate() - reach);
            high = Math.max(high, effect.estimate() + reach);
        }
        return new Forest(ratios ? logarithmic(low, high) : Axis.around("", low, high), ratios);
    }

    private static Axis logarithmic(double low, double high) {
        double step = DoubleStream.of(RATIO_STEPS)
                .map(Math::log)
                .filter(each -> steps(-low, each) + steps(high, each) <= MOST_TICKS)
                .findFirst()
                .orElse(Math.log(RATIO_STEPS[RATIO_STEPS.length - 1]));
        int most = step > Math.log(10) ? 2 : MOST_TICKS;
        List<Double> ticks = new ArrayList<>();
        for (int i = -Math.min(most, steps(-low, step)); i <= Math.min(most, steps(high, step)); i++) {
            ticks.add(i * step);
        }
        return new Axis("", ticks.getFirst(), ticks.getLast(), ticks);
    }

    private static int steps(double reach, double step) {
        return Math.clamp((long) Math.ceil(reach / step), 1, MOST_TICKS);
    }

    Cell head() {
        int every = axis.ticks().size() > MOST_TICKS + 1 || label(axis.low()).length() > 6 ? 2 : 1;
        int zero = axis.ticks().indexOf(0.0);
        List<Cell.Mark> labels = new ArrayList<>();
        for (int i = zero % every; i < axis.ticks().size(); i += every) {
            double tick = axis.ticks().get(i);
            labels.add(new Cell.Label(axis.share(tick), label(tick)));
        }
        return Cell.drawing(labels);
    }

    private String label(double tick) {
        return ratios ? Numbers.brief(Math.exp(tick), 3) : Numbers.brief(tick);
    }

    /** A row with only the line of no effect. */
    Cell blank() {
        return Cell.drawing(List.of(new Cell.Rule(axis.share(0), "axis")));
    }

    Cell row(Effect effect) {
        List<Cell.Mark> marks = new ArrayList<>(blank().marks());
        Interval interval = effect.interval().orElse(new Interval(effect.estimate(), effect.estimate()));
        String pen = effect.interval().isPresent() && (interval.low() > 0 || interval.high() < 0) ? "clear" : "unclear";
        marks.add(new Cell.Stretch(axis.share(interval.low()), axis.share(interval.high()), "interval " + pen));
        if (interval.low() < axis.low()) {
            marks.add(new Cell.Label(0, "◂"));
        }
        if (interval.high() > axis.high()) {
            marks.add(new Cell.Label(1, "▸"));
        }
        if (effect.estimate() >= axis.low() && effect.estimate() <= axis.high()) {
            marks.add(new Cell.Dot(axis.share(effect.estimate()), pen));
        }
        return Cell.drawing(marks);
    }
}
