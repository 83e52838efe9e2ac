package org.veilsum.study.privacy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsum.protocol.Abort;
import org.veilsum.study.HoldOut;
import org.veilsum.study.SiteData;
import org.veilsum.study.Trial;
import org.veilsum.study.file.Rows;
import org.veilsum.study.file.Study;

/** The guarantee itself, from outside: what one more row does to all that a site sends, against the noise it adds. */
class NeighbourTest {
    private static final int DRAWS = 250;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "task=binary",
                "task=regression;columns.y=number",
                "task=multiclass;columns.y=[0,1,2];model.type=mlp;model.hidden=5",
                "privacy.mode=local;training.local_epochs=1"
            })
    void oneRowMovesNoSumFurtherThanItsChargeAllows(String settings) throws Abort {
        Study study =
                Trial.study(("privacy.epsilon=8;training.rounds=2;training.algorithm=fedavg;" + settings).split(";"));
        List<SiteData> sites = Trial.rows(study, 70, 900, 900, 900).stream()
                .map(rows -> new SiteData(rows, rows, 0))
                .toList();
        var run = new PrivateRun(study, sites, 1);
        int adders = run.outcome().privacy().orElseThrow().adders();
        assertThat(adders).isEqualTo(settings.contains("local") ? 1 : 2);

        var ledger = new RecordingLedger("same");
        List<int[]> base = run.replay(sites.getFirst(), ledger);
        assertThat(ledger.paid).hasSameSizeAs(base);
        double[] variances = variances(run, sites.getFirst());
        double tightest = 0;
        for (double cell : new double[] {1e300, -1e9, 0.1, Double.NaN}) {
            for (double label : new double[] {0, study.classes().isEmpty() ? -1e300 : 1}) {
                Rows more = withFirstRow(sites.getFirst().train(), cell, label);
                List<int[]> moved = run.replay(new SiteData(more, more, 1), new RecordingLedger("same"));
                for (int i = 0; i < base.size(); i++) {
                    double rho = squaredDistance(base.get(i), moved.get(i)) / (2 * variances[i] * adders);
                    tightest = Math.max(tightest, rho / ledger.paid.get(i));
                }
            }
        }
        // The variances are estimates, to within 9% for the shortest sum.
        assertThat(tightest).isBetween(0.8, 1.25);
    }

    @Test
    void oneMoreRowMovesNoOtherBetweenTrainingAndTest() {
        Study study = Trial.study("privacy.epsilon=8");
        Rows rows = Trial.rows(study, 1000).getFirst();
        int[] before = HoldOut.of(study, rows).test();
        int[] after = HoldOut.of(study, withFirstRow(rows, 5, 1)).test();
        assertThat(before.length).isBetween(160, 240);
        assertThat(IntStream.of(after)
                        .map(row -> row - 1)
                        .filter(row -> row >= 0)
                        .toArray())
                .isEqualTo(before);
    }

    @Test
    void equalRowsFallOnBothSides() {
        Study study = Trial.study("privacy.epsilon=8");
        assertThat(HoldOut.of(study, Trial.rows(study, 1).getFirst().select(new int[1000]))
                        .test()
                        .length)
                .isBetween(160, 240);
    }

    /** The variance of the noise in a slot of each sum, from pairs of runs with the same rows. */
    private static double[] variances(PrivateRun run, SiteData own) throws Abort {
        double[] variances = new double[run.sums.size()];
        for (int draw = 0; draw < DRAWS; draw++) {
            List<int[]> one = run.replay(own, new RecordingLedger("one" + draw));
            List<int[]> other = run.replay(own, new RecordingLedger("other" + draw));
            for (int i = 0; i < variances.length; i++) {
                variances[i] += squaredDistance(one.get(i), other.get(i)) / (2.0 * DRAWS * one.get(i).length);
            }
        }
        return variances;
    }

    private static double squaredDistance(int[] one, int[] other) {
        return IntStream.range(0, one.length)
                .mapToDouble(i -> Math.pow((double) one[i] - other[i], 2))
                .sum();
    }

    /** A row at the front, which shifts every other row's position. */
    private static Rows withFirstRow(Rows rows, double cell, double label) {
        Rows more = rows.select(
                IntStream.range(-1, rows.count()).map(row -> Math.max(0, row)).toArray());
        more.labels()[0] = label;
        for (int column = 0; column < more.features().columns().size(); column++) {
            more.features().values(column)[0] = cell;
        }
        return more;
    }
}
