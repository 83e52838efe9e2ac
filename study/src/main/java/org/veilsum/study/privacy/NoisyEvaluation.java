package org.veilsum.study.privacy;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.veilsum.learning.metrics.Confusion;
import org.veilsum.learning.metrics.Histogram;
import org.veilsum.learning.metrics.Scores;
import org.veilsum.learning.privacy.BoundedTally;
import org.veilsum.protocol.Abort;
import org.veilsum.study.file.Rows;
import org.veilsum.study.privacy.NoisySums.Noised;
import org.veilsum.study.results.Design;
import org.veilsum.study.results.Predictor;
import org.veilsum.study.results.Round;

/**
 * The one scoring of the final model, by one noised sum.
 *
 * @param error about how far noise moves a score that runs from 0 to 1
 * @param own this site's exact scores, which stay with it
 */
record NoisyEvaluation(Scores pooled, double error, List<String> sites, Optional<Scores> own) {
    private static final int BINS = 10;
    private static final double CAP = 0.2;

    /** The noise wanted in a count, as a share of the training rows. */
    private static final double PRECISION = 0.0005;

    /** The most by which a site's test rows may outnumber all training rows before its totals are cut down. */
    private static final double ROWS_RATIO = 64;

    private static final double USELESS_ERROR = 0.1;

    /** What training must leave of the budget. */
    static double cost(NoisySums sums, Headcount count) {
        return sums.cost(1, PRECISION * count.rows(), CAP);
    }

    static NoisyEvaluation run(NoisySums sums, Predictor predictor, Headcount count, Round last, Optional<Rows> test)
            throws Abort {
        BoundedTally tally = tally(predictor.design(), count);
        Optional<double[][]> predictions = test.map(rows -> predictor.predict(rows.features()));
        var query = new Query("test scores", tally.length(), tally.sensitivity(), ROWS_RATIO * count.most(), false);
        Noised sum = sums.among(
                last.sites(),
                sums.allot(query, sums.left(), 1, 1),
                last.number(),
                predictor.weights(),
                () -> tally.totals(predictions.orElseThrow(), test.orElseThrow().labels()));
        Scores pooled = tally.scores(sum.values());
        return new NoisyEvaluation(
                pooled,
                tally.error(sum.noise()) / Math.max(1, pooled.rows()),
                sum.sites(),
                test.map(rows -> tally.exact().scores(tally.exact().totals(predictions.orElseThrow(), rows.labels()))));
    }

    String note() {
        return error > USELESS_ERROR
                ? "The privacy noise swamps the test scores, so they say little about the model. Row counts carry noise too."
                : String.format(
                        Locale.ROOT,
                        "Row counts and test scores carry privacy noise, roughly %.3f in a score.",
                        Math.max(0.001, error));
    }

    private static BoundedTally tally(Design design, Headcount count) {
        return switch (design.study().task()) {
            case BINARY -> new BoundedTally.Bins(Histogram.around(count.prevalence(), BINS), count.prevalence());
            case MULTICLASS ->
                new BoundedTally.Hits(new Confusion(design.study().classes().size()));
            case REGRESSION, SURVIVAL -> new BoundedTally.Errors(design.label());
        };
    }
}
