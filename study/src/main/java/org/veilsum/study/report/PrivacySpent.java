package org.veilsum.study.report;

import static org.veilsum.study.report.page.Cell.number;
import static org.veilsum.study.report.page.Cell.text;

import java.util.ArrayList;
import java.util.List;
import org.veilsum.study.report.page.Block;
import org.veilsum.study.report.page.Cell;
import org.veilsum.study.report.page.Numbers;
import org.veilsum.study.results.Outcome;
import org.veilsum.study.results.Spending;

/** The differential privacy that a study spent, and on what. */
final class PrivacySpent {
    private PrivacySpent() {}

    static List<Block> blocks(Outcome outcome) {
        return outcome.privacy()
                .map(PrivacySpent::blocks)
                .orElse(List.of(new Block.Paragraph(
                        "This study did not use differential privacy. No noise was added, and nothing bounds what its results and"
                                + " its model show of any one row.")));
    }

    private static List<Block> blocks(Spending spending) {
        double whole = spending.rho().values().stream()
                .mapToDouble(Double::doubleValue)
                .sum();
        List<Block.Row> rows = new ArrayList<>();
        spending.rho()
                .forEach((release, rho) -> rows.add(new Block.Row(
                        text(Methods.capital(release)),
                        number(Numbers.rounded(rho)),
                        Cell.drawing(List.of(new Cell.Stretch(0, 1, "track"), new Cell.Stretch(0, rho / whole, "bar"))),
                        number(Numbers.percent(rho / whole)))));
        return List.of(
                new Block.Paragraph(
                        "The study spent epsilon " + Numbers.roundedUp(spending.epsilon()) + " of a budget of "
                                + Numbers.brief(spending.budget().epsilon()) + ", at delta "
                                + Numbers.brief(spending.budget().delta()) + ". The guarantee counts on the noise of "
                                + Numbers.count(spending.adders(), "site") + "."),
                new Block.Table(
                        List.of(text("Spent on"), number("Rho"), text("").styled("drawing"), number("Share")), rows),
                new Block.Footnote("Costs are in rho (zero-concentrated differential privacy), which adds up as epsilon"
                        + " does not. They are those of a site that took part throughout. A private study has no Table 1,"
                        + " curves or confidence intervals."));
    }
}
