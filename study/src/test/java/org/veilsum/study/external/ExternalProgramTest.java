package org.veilsum.study.external;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsum.learning.BadInput;
import org.veilsum.learning.tensor.DataType;
import org.veilsum.learning.tensor.Tensor;
import org.veilsum.learning.tensor.TensorSpec;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Mode;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Program;
import org.veilsum.protocol.Request;
import org.veilsum.protocol.SecureSum;
import org.veilsum.protocol.Sum;
import org.veilsum.protocol.Terms;
import org.veilsum.protocol.channel.InProcess;
import org.veilsum.protocol.plain.Plain;
import org.veilsum.protocol.testing.Subject;
import org.veilsum.study.file.Study;
import org.veilsum.study.file.StudyFile;

class ExternalProgramTest {
    private static final long[] ROWS = {199, 172, 30};

    /** Adds its number, from 1, to w and d, and has its own variance. */
    private static class Adder implements Trainer {
        final int site;

        Adder(int site) {
            this.site = site;
        }

        @Override
        public Start start() {
            return new Start(model(1, 0.1, 1), Set.of("variance"));
        }

        @Override
        public Update train(int round, List<Tensor> model) {
            return new Update(
                    model(value(model, "w") + site + 1, value(model, "d") + site + 1, 1e-4 * (site + 1)),
                    ROWS[site],
                    OptionalDouble.of(site + 1));
        }

        @Override
        public Evaluation evaluate(List<Tensor> model) {
            return new Evaluation(ROWS[site], Map.of("accuracy", site + 1.0, "auc", site == 1 ? Double.NaN : 0.5));
        }
    }

    private static final double MEAN_STEP = (199 + 172 * 2 + 30 * 3) / 401.0;

    private static List<Tensor> model(double w, double d, double variance) {
        return List.of(
                Tensor.of("w", List.of(1), new float[] {(float) w}, 0),
                Tensor.of("variance", List.of(1), new float[] {(float) variance}, 0),
                Tensor.of(new TensorSpec("d", DataType.F64, List.of(1)), new long[] {Double.doubleToLongBits(d)}),
                Tensor.of(new TensorSpec("count", DataType.I64, List.of()), new long[] {50_000}));
    }

    private static double value(List<Tensor> model, String name) {
        Tensor tensor = model.stream()
                .filter(each -> each.name().equals(name))
                .findAny()
                .orElseThrow();
        return switch (tensor.spec().type()) {
            case F64 -> Double.longBitsToDouble(tensor.word(0));
            case I64 -> (double) tensor.word(0);
            default -> tensor.floats()[0];
        };
    }

    private static Study study(String... settings) {
        return StudyFile.parse("{model: {type: external}, training: {rounds: 3}}", "test", List.of(settings));
    }

    private interface Wrap {
        Program<ExternalOutcome> around(int site, Program<ExternalOutcome> program);
    }

    private static SortedMap<PartyId, ExternalOutcome> run(Study study, IntFunction<Trainer> trainers, Wrap wrap)
            throws Abort {
        var run = new Subject(Mode.AUTO, Set.of(), null, List.of()).newRun(3, 3, true);
        return run.run(
                new InProcess(),
                _ -> new Plain(),
                party -> {
                    int site = run.terms().sites().indexOf(party);
                    return wrap.around(
                            site,
                            site < 0
                                    ? ExternalProgram.atCoordinator(study, _ -> {}, _ -> {})
                                    : ExternalProgram.atSite(
                                            study,
                                            party,
                                            new Answers(trainers.apply(site), Memo.inMemory(), 10),
                                            _ -> {}));
                },
                (_, _) -> {});
    }

    private static ExternalOutcome run(Study study, IntFunction<Trainer> trainers) throws Abort {
        return run(study, trainers, (_, program) -> program).get(PartyId.COORDINATOR);
    }

    @Test
    void eachRoundIsTheWeightedMeanAndOnlyMetricsThatAllHaveArePooled() throws Abort {
        ExternalOutcome outcome = run(study(), Adder::new);

        assertThat(value(outcome.model(), "w")).isCloseTo(1 + 3 * MEAN_STEP, within(1e-5));
        assertThat(value(outcome.model(), "d")).isCloseTo(0.1 + 3 * MEAN_STEP, within(1e-14));
        assertThat(value(outcome.model(), "count")).isEqualTo(50_000);
        assertThat(outcome.rounds()).hasSize(3).allMatch(round -> round.loss().orElseThrow() == MEAN_STEP);
        assertThat(outcome.test()).isEqualTo(new Trainer.Evaluation(401, Map.of("accuracy", MEAN_STEP)));
        assertThat(outcome.notes()).singleElement().asString().contains("auc");
    }

    @ParameterizedTest
    @ValueSource(strings = {"fedadam", "fedyogi"})
    void aServerOptimiserMovesParametersAndLeavesBuffersTheirMean(String algorithm) throws Abort {
        var model = run(study("training.algorithm=" + algorithm, "training.server_learning_rate=0.5"), Adder::new)
                .model();

        // Every update is the same, so each step is the rate, up to the 1% by which Yogi moves its second mean.
        double moved = 3 * 0.5 * MEAN_STEP / (MEAN_STEP + 1e-3);
        assertThat(value(model, "w")).isCloseTo(1 + moved, within(0.01));
        assertThat(value(model, "d")).isCloseTo(0.1 + moved, within(0.01));
        assertThat(value(model, "variance")).isCloseTo(1e-4 * MEAN_STEP, within(3e-10));
        assertThat(value(model, "count")).isEqualTo(50_000);
    }

    @Test
    void differentInitialModelsAreAveragedAndNoted() throws Abort {
        ExternalOutcome outcome = run(study(), site -> new Adder(site) {
            @Override
            public Start start() {
                return new Start(model(10 * site, 0, 1), Set.of("variance"));
            }
        });

        assertThat(value(outcome.model(), "w")).isCloseTo(10 + 3 * MEAN_STEP, within(1e-4));
        assertThat(outcome.notes().getFirst()).contains("began with different models");
    }

    @Test
    void aMismatchIsNamedBeforeAnyTraining() {
        assertThatThrownBy(() -> run(study(), site -> new Adder(site) {
                    @Override
                    public Start start() {
                        return new Start(List.of(Tensor.of("w", List.of(site < 2 ? 2 : 3), new float[3], 0)), Set.of());
                    }

                    @Override
                    public Update train(int round, List<Tensor> model) {
                        throw new AssertionError();
                    }
                }))
                .isInstanceOf(BadInput.class)
                .hasMessageMatching(".*tensor 'w' is F32\\[2] in \\S+ but F32\\[3] in .*");
        assertThatThrownBy(() -> run(study(), site -> new Adder(site) {
                    @Override
                    public Start start() {
                        return new Start(super.start().tensors(), site == 0 ? Set.of() : Set.of("variance"));
                    }
                }))
                .hasMessageContaining("tensor 'variance' is a buffer in");
    }

    @ParameterizedTest
    @CsvSource({
        "NaN, 0, 50, 1, tensor 'w' holds NaN",
        "0, -Infinity, 50, 1, tensor 'd' holds NaN or infinity",
        "0, 0, 9, 1, min_rows",
        "0, 0, 50, NaN, the loss NaN"
    })
    void aBadUpdateStopsAtTheSite(double w, double d, long rows, double loss, String cause) {
        assertThatThrownBy(() -> run(study(), site -> new Adder(site) {
                    @Override
                    public Update train(int round, List<Tensor> model) {
                        return new Update(model(w, d, 1), rows, OptionalDouble.of(loss));
                    }
                }))
                .isInstanceOf(BadInput.class)
                .hasMessageContainingAll(cause, "round 1", "nothing was sent");
    }

    @Test
    void anAnswerIsAskedForOnceUnlessItWasRefused() {
        List<Double> values = new ArrayList<>(List.of(Double.NaN, 1.0, 2.0, 3.0));
        Trainer random = new Adder(0) {
            @Override
            public Update train(int round, List<Tensor> model) {
                return new Update(model(values.removeFirst(), 0, 1), 10, OptionalDouble.empty());
            }
        };
        Answers answers = new Answers(random, Memo.inMemory(), 1);
        IntFunction<Double> w = round ->
                value(answers.update(round, answers.layout(), List.of()).tensors(), "w");

        assertThatThrownBy(() -> w.apply(1)).isInstanceOf(BadInput.class);
        assertThat(List.of(w.apply(1), w.apply(1), w.apply(2), w.apply(1))).containsExactly(1.0, 1.0, 2.0, 1.0);
    }

    @Test
    void everyCheckpointIsAlikeAtAllPartiesAndLeadsToTheSameModel() throws Abort {
        Study study = study("training.algorithm=fedadam");
        Map<Integer, List<byte[]>> saved = new ConcurrentHashMap<>();
        var whole = run(
                        study,
                        Adder::new,
                        (site, program) -> (sums, from) -> program.run(
                                keeping(sums, saved.computeIfAbsent(site, _ -> new CopyOnWriteArrayList<>())), from))
                .get(PartyId.COORDINATOR);

        assertThat(saved.get(-1)).hasSize(4).containsExactlyElementsOf(saved.get(2));
        for (byte[] state : saved.get(-1)) {
            var resumed = run(study, Adder::new, (_, program) -> (sums, _) -> program.run(sums, Optional.of(state)))
                    .get(PartyId.COORDINATOR);
            assertThat(Values.checksum(resumed.model())).isEqualTo(Values.checksum(whole.model()));
            assertThat(resumed.rounds()).isEqualTo(whole.rounds());
        }
    }

    private static SecureSum keeping(SecureSum sums, List<byte[]> states) {
        return new SecureSum() {
            @Override
            public Terms terms() {
                return sums.terms();
            }

            @Override
            public Optional<Sum> sum(Request request, Supplier<int[]> input) throws Abort {
                return sums.sum(request, input);
            }

            @Override
            public void checkpoint(byte[] state) {
                states.add(state);
            }
        };
    }

    @ParameterizedTest
    @CsvSource({
        "privacy.epsilon=8, cannot account for an external",
        "training.algorithm=scaffold, Choose fedavg",
        "training.share=0.5, training.share",
        "public_data=p.csv, public_data",
        "label=ill, task is required"
    })
    void whatCannotBeEnforcedIsRefused(String setting, String cause) {
        assertThatThrownBy(() -> new ExternalSettings(study(setting)).check())
                .isInstanceOf(BadInput.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aStudyWithoutColumnsReadsBackFromItsCanonicalForm() {
        assertThat(StudyFile.parse(StudyFile.canonical(study()), "canonical", List.of()))
                .isEqualTo(study());
    }
}
