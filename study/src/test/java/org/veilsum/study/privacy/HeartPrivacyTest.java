package org.veilsum.study.privacy;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.veilsum.protocol.Abort;
import org.veilsum.study.SiteData;
import org.veilsum.study.file.Study;
import org.veilsum.study.file.StudyFile;
import org.veilsum.study.results.Outcome;

@Tag("full")
class HeartPrivacyTest {
    private static final int RUNS = 5;

    @Test
    void fourHospitalsReachAnAucOf083AtEpsilon8() throws Abort {
        Study study = StudyFile.parse("""
                task: binary
                label: disease
                columns: {age: number, sex: number, cp: [1, 2, 3, 4], trestbps: number, chol: number, fbs: number,
                  restecg: [0, 1, 2], thalach: number, exang: number, oldpeak: number, disease: [0, 1]}
                privacy: {epsilon: 8, delta: 1.0e-5}
                """, "heart", List.of());
        Path folder = Path.of(System.getProperty("veilsum.data"), "heart");
        List<SiteData> sites = Stream.of("cleveland", "hungarian", "switzerland", "va")
                .map(site -> SiteData.load(
                        study,
                        folder.resolve(site + "_train.csv"),
                        Optional.of(folder.resolve(site + "_test.csv")),
                        _ -> {}))
                .toList();
        double reported = 0;
        for (int seed = 0; seed < RUNS; seed++) {
            Outcome outcome = new PrivateRun(study, sites, seed).outcome();
            assertThat(exactAuc(outcome, sites)).isGreaterThan(0.86);
            assertThat(outcome.privacy().orElseThrow().epsilon()).isLessThanOrEqualTo(8);
            reported += outcome.test().get("auc").orElseThrow() / RUNS;
        }
        assertThat(reported).isBetween(0.83, 0.93);
    }

    private static double exactAuc(Outcome outcome, List<SiteData> sites) {
        List<List<Double>> byClass = List.of(new ArrayList<>(), new ArrayList<>());
        for (SiteData site : sites) {
            double[][] predictions = outcome.predictor().predict(site.test().features());
            for (int row = 0; row < predictions.length; row++) {
                byClass.get((int) site.test().labels()[row]).add(predictions[row][1]);
            }
        }
        return byClass.getFirst().stream()
                .flatMapToDouble(negative ->
                        byClass.getLast().stream().mapToDouble(positive -> (1 + Math.signum(positive - negative)) / 2))
                .average()
                .orElseThrow();
    }
}
