package org.veilsum.study.report;

import static org.veilsum.study.report.page.Cell.number;
import static org.veilsum.study.report.page.Cell.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.veilsum.learning.stats.Wald;
import org.veilsum.study.file.Study;
import org.veilsum.study.report.Forest.Effect;
import org.veilsum.study.report.page.Block;
import org.veilsum.study.report.page.Block.Row;
import org.veilsum.study.report.page.Cell;
import org.veilsum.study.report.page.Numbers;
import org.veilsum.study.results.Coefficients;
import org.veilsum.study.results.Coefficients.Coefficient;
import org.veilsum.study.results.Outcome;

/** A linear model's coefficients, with their forest plot. */
final class CoefficientTable {
    private final Coefficients coefficients;

    /** For each term, the rise in it for which its effect is shown. */
    private final Map<String, Double> units;

    /** By class. A column may be named "intercept" too, so they are known by their place. */
    private final Map<Optional<String>, Coefficient> intercepts = new HashMap<>();

    private final boolean intervals;
    private final Forest forest;

    private CoefficientTable(Outcome outcome, Coefficients coefficients) {
        this.coefficients = coefficients;
        Study study = outcome.design().study();
        units = Rises.of(outcome);
        if (study.task() != Study.Task.SURVIVAL) {
            coefficients.terms().forEach(term -> intercepts.putIfAbsent(term.outcome(), term));
        }
        intervals = hasIntervals(coefficients);
        forest = Forest.of(
                coefficients.terms().stream()
                        .flatMap(term -> effect(term).stream())
                        .toList(),
                coefficients.ratio().isPresent());
    }

    static List<Block> blocks(Outcome outcome) {
        return outcome.fit()
                .coefficients()
                .filter(_ -> outcome.design().study().image().isEmpty())
                .map(known -> new CoefficientTable(outcome, known).blocks())
                .orElse(List.of());
    }

    static boolean hasIntervals(Coefficients coefficients) {
        return coefficients.terms().stream().anyMatch(term -> term.wald().isPresent());
    }

    private List<Block> blocks() {
        List<Block> blocks = new ArrayList<>();
        List<Cell> heads = List.of(
                text("Term"),
                number(intervals ? "Estimate (SE)" : "Estimate"),
                number("Per"),
                number(Methods.capital(effectName()) + (intervals ? " (95%\u00a0CI)" : "")),
                forest.head(),
                number(intervals ? "p" : ""));
        List<Optional<String>> classes = coefficients.terms().stream()
                .map(Coefficient::outcome)
                .distinct()
                .toList();
        for (Optional<String> outcome : classes) {
            outcome.ifPresent(name -> blocks.add(new Block.Subheading(
                    name + ", against " + coefficients.reference().orElseThrow())));
            List<Row> rows = coefficients.terms().stream()
                    .filter(term -> term.outcome().equals(outcome))
                    .map(this::row)
                    .toList();
            blocks.add(new Block.Table(heads, rows));
        }
        blocks.add(new Block.Footnote("An estimate is for one unit of its column. The " + effectName()
                + " is for a rise of as many units as “Per” says, a power of ten near the column’s SD; a category"
                + " is compared with its column’s first in Table 1. Each is adjusted for all other terms. "
                + (intervals
                        ? "No p-value is corrected for multiple testing."
                        : "The notes say why there are no intervals.")
                + " An arrow marks what runs off the plot."));
        return blocks;
    }

    private String effectName() {
        return coefficients
                .ratio()
                .map(ratio -> Study.word(ratio).replace('_', ' '))
                .orElse("difference");
    }

    private Optional<Effect> effect(Coefficient term) {
        return Optional.ofNullable(units.get(term.term()))
                .filter(_ -> term.estimate().isPresent() && !term.equals(intercepts.get(term.outcome())))
                .map(unit -> new Effect(
                        unit * term.estimate().getAsDouble(),
                        term.wald().map(wald -> wald.interval().map(end -> unit * end))));
    }

    private Row row(Coefficient term) {
        if (term.estimate().isEmpty()) {
            return new Row(
                    text(term.term()), number(term.note()).styled("absent").spanning(3), forest.blank(), text(""));
        }
        double estimate = term.estimate().getAsDouble();
        Optional<Effect> effect = effect(term);
        double unit = units.getOrDefault(term.term(), 1.0);
        return new Row(
                text(term.term()),
                number(term.wald()
                        .map(wald -> Numbers.like(estimate, wald.error()) + " (" + Numbers.rounded(wald.error()) + ")")
                        .orElse(Numbers.rounded(estimate))),
                number(effect.isPresent() ? Numbers.brief(unit) : ""),
                number(effect.map(this::describe).orElse("")),
                effect.map(forest::row).orElse(forest.blank()),
                number(term.wald().map(CoefficientTable::p).orElse("")));
    }

    private String describe(Effect effect) {
        double spread = effect.interval().isPresent() ? effect.width() : effect.estimate();
        return shown(effect.estimate(), spread)
                + effect.interval()
                        .map(known -> " (" + shown(known.low(), spread) + " to " + shown(known.high(), spread) + ")")
                        .orElse("");
    }

    private String shown(double effect, double spread) {
        if (!forest.ratios()) {
            return Numbers.like(effect, spread);
        }
        double ratio = Math.exp(effect);
        return ratio >= 1e4 ? ">9,999" : ratio < 1e-3 ? "<0.001" : Numbers.rounded(ratio);
    }

    private static String p(Wald wald) {
        return wald.p() < 0.001 ? "<0.001" : Numbers.fixed(wald.p(), 3);
    }
}
