package org.veilsum.study.report;

import static org.veilsum.study.report.page.Cell.number;
import static org.veilsum.study.report.page.Cell.text;

import java.util.List;
import java.util.stream.Stream;
import org.veilsum.study.report.page.Block;
import org.veilsum.study.report.page.Block.Row;
import org.veilsum.study.report.page.Cell;
import org.veilsum.study.report.page.Numbers;
import org.veilsum.study.results.Description;
import org.veilsum.study.results.Description.Numeric;
import org.veilsum.study.results.Outcome;

/**
 * Table 1.
 *
 * @param width how many of its four columns have anything to show: a table with no numbers needs two, and a wide study,
 *     which sums no quartiles, three
 */
record TableOne(int width) {
    private static final Cell HIDDEN = number("hidden").styled("absent");

    static List<Block> blocks(Outcome outcome) {
        Description description = outcome.description();
        int width = description.variables().stream()
                .mapToInt(variable ->
                        variable instanceof Numeric column ? column.quartiles().isEmpty() ? 3 : 4 : 2)
                .reduce(0, Math::max);
        return width == 0 ? List.of() : new TableOne(width).blocks(description);
    }

    private List<Block> blocks(Description description) {
        List<Cell> heads = List.of(
                text("All sites, n = " + Numbers.count(description.rows())),
                number(width == 2 ? "n (%)" : "Mean (SD), or n (%)"),
                number("Missing"),
                number("Median [quartiles]"));
        List<Row> rows = description.variables().stream().flatMap(this::rows).toList();
        return List.of(
                new Block.Table(heads.subList(0, width), rows),
                new Block.Footnote(
                        "No count from 1 to 4 is shown: such a cell is hidden, and such a category is joined to"
                                + " another by “or”."
                                + (width == 4 ? " Medians and quartiles are interpolated within coarse bins." : "")));
    }

    private Stream<Row> rows(Description.Variable variable) {
        Cell name = text(variable.name());
        return switch (variable) {
            case Numeric column -> Stream.of(new Row(numeric(column).subList(0, width)));
            case Description.Categorical column ->
                Stream.concat(
                        Stream.of(new Row(name.spanning(width))),
                        column.levels().stream().map(this::level));
            case Description.Withheld _ ->
                Stream.of(new Row(
                        name,
                        number("hidden: the same, or missing, in nearly all rows")
                                .styled("absent")
                                .spanning(width - 1)));
        };
    }

    private Row level(Description.Level level) {
        List<Cell> cells = List.of(
                text(level.name()).styled("indented"),
                number(Numbers.count(level.count()) + " (" + Numbers.percent(level.share()) + ")"),
                text(""),
                text(""));
        return new Row(cells.subList(0, width));
    }

    private static List<Cell> numeric(Numeric column) {
        double spread = column.deviation();
        List<String> quartiles = column.quartiles().stream()
                .map(quartile -> Numbers.like(quartile.value(), spread))
                .toList();
        return List.of(
                text(column.name()),
                number(Numbers.like(column.mean(), spread) + " (" + Numbers.rounded(spread) + ")"),
                column.missing().isPresent()
                        ? number(Numbers.count(column.missing().getAsLong()))
                        : HIDDEN,
                quartiles.isEmpty()
                        ? HIDDEN
                        : number(quartiles.get(1) + " [" + quartiles.get(0) + "; " + quartiles.get(2) + "]"));
    }
}
