package org.veilsum.study.report;

import java.util.Locale;
import org.veilsum.learning.metrics.Scores.Score;
import org.veilsum.study.report.page.Numbers;

/** The scores that a study can have, and how each is named, printed and explained. */
enum Measure {
    ACCURACY("accuracy"),
    AUC("AUC"),
    R2("R²"),
    RMSE("RMSE"),
    C_INDEX("C-index");

    private final String title;

    Measure(String title) {
        this.title = title;
    }

    static Measure of(Score score) {
        return valueOf(score.name().toUpperCase(Locale.ROOT));
    }

    String title() {
        return title;
    }

    static String value(Score score) {
        return of(score).text(score.value().orElse(Double.NaN));
    }

    /** Empty for a score that has none. */
    static String interval(Score score) {
        return score.interval()
                .map(known -> of(score).text(known.low()) + " to " + of(score).text(known.high()))
                .orElse("");
    }

    private String text(double value) {
        return this == RMSE ? Numbers.rounded(value) : Numbers.fixed(value, 3);
    }

    String meaning(double value) {
        String share = Numbers.percent(value);
        return switch (this) {
            case ACCURACY -> "It gave the right class for " + share + " of them.";
            case AUC ->
                "Given one positive and one negative row, it ranked the positive one higher " + share
                        + " of the time, where chance gives 50%.";
            case R2 ->
                value > 0 ? "It explained " + share + " of their variance." : "It did no better than their own mean.";
            case RMSE -> "Its typical error (root mean square) was " + text(value) + ".";
            case C_INDEX ->
                "Given two rows of one site, it told which had the event first " + share
                        + " of the time, where chance gives 50%.";
        };
    }
}
