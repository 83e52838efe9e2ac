package org.veilsum.app.study;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import org.veilsum.learning.stats.Interval;
import org.veilsum.learning.stats.Wald;
import org.veilsum.study.file.Study;
import org.veilsum.study.report.page.Numbers;
import org.veilsum.study.results.Coefficients;
import org.veilsum.study.results.Coefficients.Coefficient;

/** Coefficients in a terminal, as a paper gives them: ratios where the model has them, and then no intercept. */
final class CoefficientTable {
    private static final int MOST_LINES = 60;

    private CoefficientTable() {}

    static void print(Coefficients coefficients, Map<String, Double> rises, PrintWriter out) {
        boolean ratios = coefficients.ratio().isPresent();
        List<List<String>> lines = new ArrayList<>();
        for (Coefficient term : coefficients.terms()) {
            if (term.wald().isPresent() && !(ratios && term.term().equals("intercept"))) {
                Wald wald = term.wald().get();
                double rise = ratios ? unit(rises.getOrDefault(term.term(), 1.0)) : 1;
                DoubleUnaryOperator shown = value -> ratios ? StrictMath.exp(rise * value) : value;
                lines.add(List.of(
                        term.outcome().map(name -> name + ": ").orElse("")
                                + term.term()
                                + (rise == 1 ? "" : ", per " + Numbers.brief(rise)),
                        number(shown.applyAsDouble(term.estimate().orElseThrow())),
                        interval(wald.interval().map(shown)),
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

    /** One unit, unless the column's scale is so far from it that the ratio would read 1.000, 0 or Infinity. */
    private static double unit(double rise) {
        return rise >= 0.1 && rise <= 100 ? 1 : rise;
    }

    static String interval(Interval interval) {
        return number(interval.low()) + " to " + number(interval.high());
    }

    private static String number(double value) {
        return String.format(Locale.ROOT, "%.4g", value);
    }
}
