package org.veilsum.study.report;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import org.veilsum.study.report.page.Axis;
import org.veilsum.study.report.page.Block;
import org.veilsum.study.report.page.Chart;
import org.veilsum.study.report.page.Chart.Point;
import org.veilsum.study.report.page.Numbers;
import org.veilsum.study.results.Outcome;
import org.veilsum.study.results.Round;

/** How training went. */
public final class Training {
    private Training() {}

    static List<Block> blocks(Outcome outcome) {
        List<Round> rounds = outcome.fit().rounds();
        String length = Numbers.count(rounds.size(), "round");
        Optional<Block> curve = curve(rounds);
        List<Block> blocks = new ArrayList<>();
        blocks.add(new Block.Paragraph((outcome.fit().settled()
                        ? "The loss settled after " + length + "."
                        : "Training stopped at its limit of " + length + ".")
                + (curve.isEmpty() ? " No loss was summed, so there is no learning curve." : "")));
        curve.ifPresent(blocks::add);
        return blocks;
    }

    /** The learning curve, if any round has a loss. */
    public static Optional<Block> curve(List<Round> rounds) {
        List<Point> points = rounds.stream()
                .filter(round -> Double.isFinite(round.loss().orElse(Double.NaN)))
                .map(round -> new Point(round.number(), round.loss().getAsDouble()))
                .toList();
        if (points.isEmpty()) {
            return Optional.empty();
        }
        DoubleSummaryStatistics loss = points.stream().mapToDouble(Point::y).summaryStatistics();
        var chart = new Chart(
                "Learning curve: the mean loss of a training row, under the model that each round started from. The last"
                        + " is " + Numbers.brief(points.getLast().y(), 4) + ".",
                true,
                Axis.counting(
                        "Round", rounds.getFirst().number(), rounds.getLast().number()),
                Axis.around("Loss", loss.getMin(), loss.getMax()),
                List.of(new Chart.Series(points)));
        return Optional.of(new Block.Charts(List.of(chart)));
    }
}
