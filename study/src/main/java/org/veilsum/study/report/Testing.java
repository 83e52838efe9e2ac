package org.veilsum.study.report;

import static org.veilsum.study.report.page.Cell.number;
import static org.veilsum.study.report.page.Cell.text;
import static org.veilsum.study.report.page.Numbers.count;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.veilsum.learning.metrics.Charts;
import org.veilsum.learning.metrics.Scores;
import org.veilsum.study.file.Study;
import org.veilsum.study.report.page.Axis;
import org.veilsum.study.report.page.Block;
import org.veilsum.study.report.page.Block.Row;
import org.veilsum.study.report.page.Cell;
import org.veilsum.study.report.page.Chart;
import org.veilsum.study.report.page.Chart.Point;
import org.veilsum.study.report.page.Numbers;
import org.veilsum.study.results.Outcome;

/** How the model did on the test rows: scores, curves and the confusion matrix. */
record Testing(Outcome outcome) {
    /** A wider matrix does not fit on a sheet. */
    private static final int MOST_CLASSES = 14;

    List<Block> blocks() {
        if (outcome.test().rows() <= 0) {
            return List.of();
        }
        String sites = count(outcome.testSites().size(), "site") + " together";
        List<Block> blocks = new ArrayList<>(List.of(scores(new LinkedHashMap<>(Map.of(sites, outcome.test())))));
        if (outcome.privacy().isPresent()) {
            blocks.add(new Block.Footnote("The scores and the number of rows carry privacy noise."));
        }
        blocks.add(new Block.Charts(curves(outcome.charts())));
        if (!outcome.charts().confusion().isEmpty()) {
            blocks.addAll(confusion(outcome.charts().confusion()));
        }
        return blocks;
    }

    static List<Block> local(SequencedMap<String, Scores> lines) {
        if (lines.isEmpty()) {
            return List.of();
        }
        return List.of(
                new Block.Paragraph("The study’s model, and one trained on this site’s rows alone. These scores were"
                        + " worked out here and never sent; no other party’s report has them."),
                scores(lines));
    }

    private static Block scores(SequencedMap<String, Scores> lines) {
        List<Cell> heads = new ArrayList<>(List.of(text("Scored at"), number("Test rows")));
        lines.firstEntry()
                .getValue()
                .all()
                .forEach(score ->
                        heads.add(number(Methods.capital(Measure.of(score).title()))));
        List<Row> rows = new ArrayList<>();
        lines.forEach((name, scores) -> {
            List<Cell> cells = new ArrayList<>(List.of(text(name), number(count(scores.rows()))));
            scores.all().forEach(score -> cells.add(score(score)));
            rows.add(new Row(cells));
        });
        return new Block.Table(heads, rows);
    }

    private static Cell score(Scores.Score score) {
        String interval = score.interval().isPresent() ? " (95% CI " + Measure.interval(score) + ")" : "";
        return number(Measure.value(score) + interval).styled(score.value().isPresent() ? "" : "absent");
    }

    private static List<Chart> curves(Charts charts) {
        List<Chart> curves = new ArrayList<>();
        if (!charts.roc().isEmpty()) {
            curves.add(square(
                    "ROC curve, through the edges of the score bins. The diagonal is chance.",
                    "1 − specificity",
                    "Sensitivity",
                    charts.roc().stream()
                            .map(point -> new Point(point.falsePositiveRate(), point.truePositiveRate()))
                            .toList()));
        }
        if (!charts.calibration().isEmpty()) {
            curves.add(square(
                    "Calibration, by groups of rows with like predictions. The diagonal is perfect.",
                    "Predicted probability",
                    "Observed share",
                    charts.calibration().stream()
                            .map(bin -> new Point(bin.predicted(), bin.observed()))
                            .toList()));
        }
        return curves;
    }

    private static Chart square(String caption, String across, String up, List<Point> points) {
        var series = List.of(Chart.Series.DIAGONAL, new Chart.Series(points));
        return new Chart(caption, false, Axis.shares(across), Axis.shares(up), series);
    }

    private List<Block> confusion(List<List<Long>> matrix) {
        Study study = outcome.design().study();
        List<String> classes = study.classes();
        boolean fits = classes.size() <= MOST_CLASSES;
        List<Cell> heads = new ArrayList<>(List.of(text(fits ? "True ↓, predicted →" : "True class")));
        if (fits) {
            classes.forEach(name -> heads.add(text(name).styled("class")));
        }
        heads.addAll(List.of(number("Rows"), number("Right")));
        List<Row> rows = new ArrayList<>();
        for (int truth = 0; truth < classes.size(); truth++) {
            List<Long> counts = matrix.get(truth);
            long total = counts.stream().mapToLong(Long::longValue).sum();
            List<Cell> cells = new ArrayList<>(List.of(text(classes.get(truth))));
            if (fits) {
                counts.forEach(cell -> cells.add(
                        number(count(cell)).styled("class heat" + (cell == 0 ? 0 : Math.ceilDiv(4 * cell, total)))));
            }
            cells.add(number(count(total)));
            cells.add(number(total == 0 ? Numbers.UNDEFINED : Numbers.percent((double) counts.get(truth) / total)));
            rows.add(new Row(cells));
        }
        String footnote = study.task() == Study.Task.BINARY
                ? "At a threshold of 0.5. “Right” is the specificity in the first line and the sensitivity in the second."
                : "Each row is given its likeliest class." + (fits ? "" : " The whole matrix is in summary.json.");
        return List.of(
                new Block.Subheading(fits ? "Confusion matrix" : "By class"),
                new Block.Table(heads, rows),
                new Block.Footnote(footnote));
    }
}
