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
import org.veilsum.study.results.Outcome;

/** Table 1. */
final class TableOne {
    private static final Cell HIDDEN = number("hidden").styled("absent");

    private TableOne() {}

    static List<Block> blocks(Outcome outcome) {
        Description description = outcome.description();
        if (description.variables().isEmpty()) {
            return List.of();
        }
        List<Cell> heads = List.of(
                text("All sites, n = " + Numbers.count(description.rows())),
                number("Mean (SD), or n (%)"),
                number("Median [quartiles]"),
                number("Missing"));
        List<Row> rows =
                description.variables().stream().flatMap(TableOne::rows).toList();
        return List.of(
                new Block.Table(heads, rows),
                new Block.Footnote("Medians and quartiles are interpolated within coarse bins. No count from 1 to 4 is"
                        + " shown: such a cell is hidden, and such a category is joined to another by “or”."));
    }

    private static Stream<Row> rows(Description.Variable variable) {
        Cell name = text(variable.name());
        return switch (variable) {
            case Description.Numeric column -> Stream.of(numeric(column));
            case Description.Categorical column ->
                Stream.concat(
                        Stream.of(new Row(name.spanning(4))),
                        column.levels().stream().map(TableOne::level));
            case Description.Withheld _ ->
                Stream.of(new Row(
                        name,
                        number("hidden: the same, or missing, in nearly all rows")
                                .styled("absent")
                                .spanning(3)));
        };
    }

    private static Row level(Description.Level level) {
        return new Row(
                text(level.name()).styled("indented"),
                number(Numbers.count(level.count()) + " (" + Numbers.percent(level.share()) + ")"),
                text("").spanning(2));
    }

    private static Row numeric(Description.Numeric column) {
        double spread = column.deviation();
        List<String> quartiles = column.quartiles().stream()
                .map(quartile -> Numbers.like(quartile.value(), spread))
                .toList();
        return new Row(
                text(column.name()),
                number(Numbers.like(column.mean(), spread) + " (" + Numbers.rounded(spread) + ")"),
                quartiles.isEmpty()
                        ? HIDDEN
                        : number(quartiles.get(1) + " [" + quartiles.get(0) + "; " + quartiles.get(2) + "]"),
                column.missing().isPresent()
                        ? number(Numbers.count(column.missing().getAsLong()))
                        : HIDDEN);
    }
}
