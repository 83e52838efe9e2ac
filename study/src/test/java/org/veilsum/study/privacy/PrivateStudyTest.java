package org.veilsum.study.privacy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsum.learning.BadInput;
import org.veilsum.learning.privacy.Accountant;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Mode;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.plain.Plain;
import org.veilsum.protocol.testing.Simulator;
import org.veilsum.study.Plan;
import org.veilsum.study.SiteData;
import org.veilsum.study.Trial;
import org.veilsum.study.file.Study;
import org.veilsum.study.results.Outcome;
import org.veilsum.study.results.Protection;
import org.veilsum.study.results.Summary;

class PrivateStudyTest {
    private static final PartyId FIRST = PartyId.site("s0");

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "task=binary | auc",
                "task=regression;columns.y=number;training.rounds=30 | r2",
                "task=multiclass;columns.y=[0,1,2] | accuracy",
                "privacy.mode=local;privacy.epsilon=200 | auc"
            })
    void learnsAndReportsWhatTheLedgerPaid(String settings, String score) throws Abort {
        Study study = study(settings);
        var run = new PrivateRun(study, sites(study, 400, 300, 200, 100), 1);
        Outcome outcome = run.outcome();
        double budget = study.privacy().orElseThrow().epsilon();

        assertThat(outcome.test().get(score).orElseThrow()).isGreaterThan(0.8);
        assertThat(outcome.notes()).noneMatch(note -> note.contains("swamps"));
        assertThat(outcome.privacy().orElseThrow().epsilon())
                .isBetween(0.98 * budget, budget)
                .isCloseTo(Accountant.epsilon(run.ledger(FIRST).spent(), 1e-5), withinPercentage(1e-9));
        assertThat(new String(
                        Summary.of(outcome, new Protection(Mode.DIRECT, Optional.empty())), StandardCharsets.UTF_8))
                .contains("\"privacy\"", "\"epsilon\"", "column magnitudes", "test scores")
                .doesNotContain("rows_left_out");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "privacy.epsilon=0.01",
                "privacy.mode=local",
                "task=regression;columns.y=number;training.learning_rate=1e30;model.type=mlp"
            })
    void tinySitesGetAFiniteModelAndAPlainWord(String settings) throws Abort {
        Study study = study("privacy.epsilon=1;" + settings);
        Outcome outcome = new PrivateRun(study, sites(study, 0, 1, 2, 9), 1).outcome();
        for (float weight : outcome.fit().weights()) {
            assertThat(weight).isFinite();
        }
        assertThat(outcome.notes()).anyMatch(note -> note.contains("noise swamps the signal"));
    }

    @Test
    void aNetworkStartsFromTheNoisedShareOfARareOutcome() throws Abort {
        Study study = study("model.type=mlp;training.rounds=1;training.learning_rate=1e-6");
        var sites = sites(study, 1000, 1000, 1000);
        sites.forEach(site -> Arrays.setAll(site.train().labels(), row -> row % 20 == 0 ? 1 : 0));
        float[] weights = new PrivateRun(study, sites, 1).outcome().fit().weights();
        assertThat((double) weights[weights.length - 1]).isCloseTo(Math.log(1.0 / 19), withinPercentage(10));
    }

    @Test
    void goesOnWithoutASiteAtNoMoreCost() throws Abort {
        Study study = study("training.rounds=6");
        var run = new PrivateRun(study, sites(study, 300, 300, 300, 300), 1);
        run.leaves = (party, request) -> party.equals(FIRST) && request.round() == 3;
        Outcome outcome = run.outcome();
        assertThat(outcome.fit().rounds())
                .extracting(round -> round.sites().size())
                .containsExactly(4, 4, 3, 3, 3, 3);
        assertThat(outcome.privacy().orElseThrow().epsilon()).isLessThanOrEqualTo(8);
        assertThat(outcome.test().get("auc").orElseThrow()).isGreaterThan(0.9);
    }

    @Test
    void restartsNeitherOverspendNorPartTheSites() {
        int repeats = 0;
        for (int seed = 0; seed < 24; seed++) {
            boolean waits = seed % 2 == 0;
            Study study = study("training.rounds=3;protocol.dropouts=" + (waits ? "wait" : "continue"));
            var run = new PrivateRun(study, sites(study, 100, 100, 100, 100), seed);
            var network = new Simulator(seed);
            Map<PartyId, Outcome> outcomes = new ConcurrentHashMap<>();
            var failures = network.run(
                    run.run.parties(_ -> new Plain(), Simulator.PATIENCE, run::program, (_, _) -> {}, outcomes::put));

            assertThat(failures.values()).as("seed %d", seed).allMatch(failure -> failure instanceof Abort);
            if (!network.anyLost()) {
                assertThat(outcomes.keySet().stream().filter(PartyId::isSite))
                        .as("seed %d", seed)
                        .hasSizeGreaterThanOrEqualTo(waits ? 4 : 3);
            }
            assertThat(outcomes.values().stream()
                            .map(outcome ->
                                    Arrays.toString(outcome.fit().weights()) + outcome.test() + outcome.privacy())
                            .distinct())
                    .hasSizeLessThanOrEqualTo(1);
            for (PartyId site : run.run.terms().sites()) {
                assertThat(Accountant.epsilon(run.ledger(site).spent(), 1e-5)).isLessThanOrEqualTo(8);
                repeats += run.ledger(site).repeats;
            }
        }
        assertThat(repeats).as("releases that were made again after a restart").isPositive();
    }

    @ParameterizedTest
    @CsvSource({"record, 1", "record, 3", "record, 4", "record, 5", "local, 4", "local, 5"})
    void afterAnotherResultEveryLaterReleaseIsNewEvenIfItsValuesAreTheSame(String mode, int changed) throws Abort {
        Study study = study("training.rounds=2;privacy.mode=" + mode);
        List<SiteData> sites = sites(study, 0, 900, 900, 900);
        var run = new PrivateRun(study, sites, 1);
        run.outcome();
        List<String> releases = new ArrayList<>();
        Ledger ledger = new Ledger() {
            @Override
            public void reserve(double rho) {}

            @Override
            public byte[] charge(String release, String label, double rho) {
                releases.add(release);
                return new byte[32];
            }
        };
        // A site with no rows has the same exact values under any bounds and any model.
        run.replay(sites.getFirst(), ledger);
        run.sums.get(changed).values()[0] += 1000;
        run.replay(sites.getFirst(), ledger);

        int count = run.sums.size();
        assertThat(releases.subList(count, count + changed + 1)).isEqualTo(releases.subList(0, changed + 1));
        assertThat(releases.subList(count + changed + 1, 2 * count))
                .doesNotContainAnyElementsOf(releases.subList(0, count));
    }

    @Test
    void accuracyWeightsScoreTheNoisedModel() throws Abort {
        Study study =
                study("privacy.mode=local;privacy.clip=5;training.rounds=1;training.weights=accuracy;public_data=p");
        List<SiteData> sites = sites(study, 100, 100, 100, 100);
        var run = new PrivateRun(new Plan(study, Optional.of(sites.getLast().train())), sites, 1);
        run.outcome();
        List<Integer> weights = new ArrayList<>();
        for (int draw = 0; draw < 20; draw++) {
            int[] update = run.replay(sites.getFirst(), new RecordingLedger("draw" + draw))
                    .reversed()
                    .get(1);
            weights.add(update[update.length - 1]);
        }
        // The rows are the same each time, so only the noise can have moved the weight.
        assertThat(weights.stream().distinct()).hasSizeGreaterThan(3).allMatch(weight -> weight >= 1 && weight <= 16);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "training.algorithm=newton | newton",
                "training.share=0.5;training.selection=largest | training.share",
                "training.weights=accuracy;public_data=p | Set privacy.mode to local",
                "privacy.mode=local;training.algorithm=scaffold | sends gradients",
                "split.group=a | split.group",
                "privacy.clip=1e-40 | privacy.clip",
                "model.type=external | external"
            })
    void refusesWhatItCannotAccountFor(String settings, String cause) {
        assertThatThrownBy(() -> PrivateStudy.check(study(settings)))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining(cause);
    }

    private static Study study(String settings) {
        return Trial.study(("privacy.epsilon=8;" + settings).split(";"));
    }

    private static List<SiteData> sites(Study study, int... sizes) {
        return Trial.rows(study, sizes).stream()
                .map(rows -> new SiteData(rows, rows, 0))
                .toList();
    }
}
