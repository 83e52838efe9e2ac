package org.veilsum.app.study;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.veilsum.learning.stats.Interval;
import org.veilsum.learning.stats.Wald;
import org.veilsum.study.file.Study;
import org.veilsum.study.results.Coefficients;
import org.veilsum.study.results.Coefficients.Coefficient;

/** Coefficients in a terminal, as a paper gives them: ratios where the model has them, and then no intercept. */
final class CoefficientTable {
    private static final int MOST_LINES = 60;

    private CoefficientTable() {}

    static void print(Coefficients coefficients, PrintWriter out) {
        boolean ratios = coefficients.ratio().isPresent();
        List<List<String>> lines = new ArrayList<>();
        for (Coefficient term : coefficients.terms()) {
            if (term.wald().isPresent() && !(ratios && term.term().equals("intercept"))) {
                Wald wald = term.wald().get();
                lines.add(List.of(
                        term.outcome().map(name -> name + ": ").orElse("") + term.term(),
                        number((ratios ? term.ratio() : term.estimate()).orElseThrow()),
                        interval(ratios ? term.ratioInterval().orElseThrow() : wald.interval()),
                        wald.p() < 0.001 ? "<0.001" : String.format(Locale.ROOT, "%.3f", wald.p())));
            }
        }
        if (!lines.isEmpty() && lines.size() <= MOST_LINES) {
            lines.addFirst(List.of(
                    coefficients
                            .reference()
                            .map(name -> "Term, against " + name)
                            .orElse("Term"),
                    coefficients.ratio().map(Study::word).orElse("estimate").replace('_', ' '),
                    "95% interval",
                    "p"));
            Texts.table(lines, out);
        }
    }

    static String interval(Interval interval) {
        return number(interval.low()) + " to " + number(interval.high());
    }

    private static String number(double value) {
        return String.format(Locale.ROOT, "%.4g", value);
    }
}
