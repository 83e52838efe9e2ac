package org.veilsum.study.report;

import static org.veilsum.study.report.page.Cell.number;
import static org.veilsum.study.report.page.Numbers.count;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.veilsum.learning.stats.Interval;
import org.veilsum.learning.stats.LifeTable.Step;
import org.veilsum.study.report.page.Axis;
import org.veilsum.study.report.page.Block;
import org.veilsum.study.report.page.Cell;
import org.veilsum.study.report.page.Chart;
import org.veilsum.study.report.page.Chart.Point;
import org.veilsum.study.report.page.Numbers;
import org.veilsum.study.results.Description.Curve;
import org.veilsum.study.results.Outcome;

/** Kaplan-Meier curves. Survival is known only at the ends of periods, so lines join those where steps would overstate it. */
final class Survival {
    private static final Axis SURVIVAL = Axis.shares("Share without the event");

    private Survival() {}

    static List<Block> blocks(Outcome outcome) {
        List<Curve> curves = outcome.description().curves();
        if (curves.isEmpty()) {
            return List.of();
        }
        Curve all = curves.getFirst();
        Axis time = Axis.around("Time", 0, all.steps().getLast().time());
        Map<String, List<Curve>> columns = new LinkedHashMap<>();
        curves.forEach(curve -> curve.group()
                .ifPresent(group -> columns.computeIfAbsent(group.column(), _ -> new ArrayList<>())
                        .add(curve)));
        String caption = "Kaplan–Meier estimate for all training rows, with its 95% band. Times are from the column “"
                + outcome.design().study().time().orElseThrow() + "”.";
        return List.of(
                new Block.Charts(List.of(new Chart(caption, true, time, SURVIVAL, List.of(series(all, 0, true))))),
                table(all),
                new Block.Footnote(
                        "Events were summed by period, so no row’s own time is shown. A row that was censored"
                                + " within a period counts as at risk for half of it."),
                new Block.Charts(columns.entrySet().stream()
                        .map(column -> byGroup(column.getKey(), column.getValue(), time))
                        .toList()));
    }

    private static Chart byGroup(String column, List<Curve> curves, Axis time) {
        List<Chart.Series> series = IntStream.range(0, curves.size())
                .mapToObj(i -> series(curves.get(i), i, curves.size() <= 3))
                .toList();
        return new Chart("By " + column + ", unadjusted.", false, time, SURVIVAL, series);
    }

    private static Chart.Series series(Curve curve, int pen, boolean banded) {
        List<Point> line = new ArrayList<>(List.of(new Point(0, 1)));
        List<Point> band = new ArrayList<>(line);
        for (Step step : curve.steps()) {
            Interval interval = step.interval().orElse(new Interval(step.survival(), step.survival()));
            line.add(new Point(step.time(), step.survival()));
            band.addLast(new Point(step.time(), interval.high()));
            band.addFirst(new Point(step.time(), interval.low()));
        }
        String name = curve.group()
                .map(group -> group.level() + " (n = "
                        + count(curve.steps().getFirst().atRisk()) + ")")
                .orElse("");
        return new Chart.Series(name, "pen" + pen, line, banded ? band : List.of());
    }

    private static Block table(Curve curve) {
        List<Cell> heads = List.of(
                Cell.text("Period ending"),
                number("At risk at its start"),
                number("Events"),
                number("Censored"),
                number("Survival"),
                number("95% CI"));
        return new Block.Table(heads, curve.steps().stream().map(Survival::row).toList());
    }

    private static Block.Row row(Step step) {
        return new Block.Row(
                Cell.text(Numbers.brief(step.time())),
                number(count(step.atRisk())),
                number(count(step.events())),
                number(count(step.censored())),
                number(Numbers.fixed(step.survival(), 3)),
                number(step.interval()
                        .map(known -> Numbers.fixed(known.low(), 3) + " to " + Numbers.fixed(known.high(), 3))
                        .orElse(Numbers.UNDEFINED)));
    }
}
