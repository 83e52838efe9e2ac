package org.veilsum.study.report.page;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** A range of values, and the round ones among them that get a label. */
public record Axis(String name, double low, double high, List<Double> ticks) {
    private static final int STEPS = 5;

    /** From 0 to 1. */
    public static Axis shares(String name) {
        return around(name, 0, 1);
    }

    /** The narrowest axis that holds both values and ends on ticks. */
    public static Axis around(String name, double low, double high) {
        double least = 1e-3 * Math.max(Math.abs(low), Math.abs(high));
        if (high - low <= least) {
            return least == 0 ? shares(name) : around(name, low - 100 * least, high + 100 * least);
        }
        double step = step(high - low);
        List<Double> ticks = multiples(step, Math.floor(low / step), Math.ceil(high / step));
        return new Axis(name, ticks.getFirst(), ticks.getLast(), ticks);
    }

    /** For things that are counted, with half a step of room at each end. */
    public static Axis counting(String name, int first, int last) {
        double step = Math.max(1, step(Math.max(1, last - first) * 0.7));
        return new Axis(
                name, first - 0.5, last + 0.5, multiples(step, Math.ceil(first / step), Math.floor(last / step)));
    }

    private static double step(double range) {
        double decade = Math.pow(10, Math.floor(Math.log10(range / STEPS)));
        return DoubleStream.of(1, 2, 5)
                .map(digit -> digit * decade)
                .filter(step -> step * (STEPS + 1) >= range)
                .findFirst()
                .orElse(10 * decade);
    }

    private static List<Double> multiples(double step, double first, double last) {
        return LongStream.rangeClosed((long) first, (long) last)
                .mapToObj(i ->
                        BigDecimal.valueOf(i * step).round(new MathContext(12)).doubleValue())
                .toList();
    }

    /** Where a value lies: 0 at the low end and 1 at the high end. */
    public double share(double value) {
        return (value - low) / (high - low);
    }
}
