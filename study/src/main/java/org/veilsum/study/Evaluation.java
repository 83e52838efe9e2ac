package org.veilsum.study;

import java.util.List;
import java.util.Optional;
import org.veilsum.learning.metrics.Charts;
import org.veilsum.learning.metrics.Concordance;
import org.veilsum.learning.metrics.Confusion;
import org.veilsum.learning.metrics.Histogram;
import org.veilsum.learning.metrics.Residuals;
import org.veilsum.learning.metrics.Scores;
import org.veilsum.learning.metrics.Tally;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.study.file.Rows;
import org.veilsum.study.results.Fit;
import org.veilsum.study.results.Predictor;
import org.veilsum.study.results.Round;
import org.veilsum.study.sum.Federation;

/** The one scoring of the final model, by one sum over the last round's sites. */
record Evaluation(Scores pooled, Charts charts, List<String> sites, Optional<Scores> own) {
    static Evaluation run(Federation federation, Preparation prepared, Fit fit, Optional<Rows> test) throws Abort {
        Tally tally = tally(prepared, test);
        var predictor = new Predictor(prepared.design(), fit.weights());
        Optional<double[]> own = test.map(rows -> tally.totals(predictor.predict(rows.features()), rows.labels()));
        Round last = fit.rounds().getLast();
        var sum = federation
                .totals(
                        "test scores",
                        last.number(),
                        federation.among(
                                last.sites().stream().map(PartyId::site).toList()),
                        tally.length(),
                        own::orElseThrow)
                .orElseThrow();
        return new Evaluation(
                tally.scores(sum.values()),
                tally.charts(sum.values()),
                sum.contributors().stream().map(PartyId::name).toList(),
                own.map(tally::scores));
    }

    private static Tally tally(Preparation prepared, Optional<Rows> test) {
        return switch (prepared.design().study().task()) {
            case BINARY -> Histogram.around(prepared.labels().prevalence(), Histogram.MOST_BINS);
            case MULTICLASS -> new Confusion(prepared.labels().counts().length);
            case SURVIVAL -> new Concordance(test.map(Rows::times).orElse(new double[0]));
            case REGRESSION -> new Residuals(prepared.design().label().mean());
        };
    }
}
