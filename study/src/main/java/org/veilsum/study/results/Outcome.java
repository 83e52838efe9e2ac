package org.veilsum.study.results;

import java.util.List;
import java.util.Optional;
import org.veilsum.learning.metrics.Charts;
import org.veilsum.learning.metrics.Scores;

/**
 * The end of a study at one party. All of it but {@code ownTest} is the same at every party.
 *
 * @param leftOut how many rows of all sites' files had no label
 * @param test the scores on the test rows of {@code testSites} together
 * @param ownTest the scores on this site's test rows alone, which no result file holds
 * @param privacy present if the study was private: counts and {@code test} then carry noise, and {@code leftOut} is not counted
 */
public record Outcome(
        Design design,
        Description description,
        Fit fit,
        long trainingRows,
        long leftOut,
        Scores test,
        Charts charts,
        List<String> testSites,
        Optional<Scores> ownTest,
        List<String> notes,
        Optional<Spending> privacy) {
    public Predictor predictor() {
        return new Predictor(design, fit.weights());
    }
}
