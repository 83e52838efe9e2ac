package org.veilsum.study.privacy;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import org.veilsum.learning.BadInput;
import org.veilsum.learning.metrics.Scores;
import org.veilsum.learning.model.Loss;
import org.veilsum.learning.model.Network;
import org.veilsum.learning.optimise.ServerStep.State;
import org.veilsum.learning.privacy.Limits;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.study.file.Rows;
import org.veilsum.study.file.Study;
import org.veilsum.study.file.Study.Algorithm;
import org.veilsum.study.results.Design;
import org.veilsum.study.results.Fit;
import org.veilsum.study.results.Predictor;
import org.veilsum.study.results.Round;
import org.veilsum.study.results.Spending;
import org.veilsum.study.sum.Federation;
import org.veilsum.study.sum.Lazy;
import org.veilsum.study.train.Checkpoints;
import org.veilsum.study.train.Problem;
import org.veilsum.study.train.StateReader;

/**
 * A whole private study at one party: count, scale, train and score, by {@link NoisySums} alone.
 *
 * @param train none at the coordinator, and likewise {@code test}
 */
public record PrivateStudy(
        Study study, Optional<Rows> publicRows, PartyId self, Optional<Rows> train, Optional<Rows> test) {

    /** Rows' gradients mostly cancel, so a real signal is a small part of the longest that clipping lets through. */
    private static final double SWAMPED_GRADIENTS = 0.15;

    private static final double SWAMPED_UPDATES = 1;

    /** All of it is the same at every party and carries noise, but for {@code ownTest}, which must stay at its site. */
    public record Result(
            Design design,
            Fit fit,
            long trainingRows,
            Scores test,
            List<String> testSites,
            Optional<Scores> ownTest,
            List<String> notes,
            Spending spending) {}

    /** Refuses what cannot be accounted for, before anything is summed. */
    public static void check(Study study) {
        Study.Training training = study.training();
        boolean local = study.privacy().orElseThrow().mode() == Study.PrivacyMode.LOCAL;
        if (study.task() == Study.Task.SURVIVAL || training.algorithm() == Algorithm.NEWTON) {
            throw new BadInput("privacy cannot be used with a survival task or with newton: there is no bound on what"
                    + " one row does to their sums.");
        }
        if (study.model().type() == Study.ModelType.EXTERNAL) {
            throw new BadInput("privacy needs a linear, mlp or cnn model: Veilsum cannot account for an external one.");
        }
        if (training.share() < 1) {
            throw new BadInput("privacy cannot be used with training.share: a parameter that few sites chose would lack"
                    + " the others' noise, and a choice of the largest gradients is not noised at all.");
        }
        if (study.split().group().isPresent()) {
            throw new BadInput("privacy protects one row, and split.group says that several rows belong together."
                    + " Give each person one row, and remove split.group.");
        }
        if (study.privacy().orElseThrow().clip().stream().anyMatch(clip -> clip < 1e-6 || clip > 1e6)) {
            throw new BadInput("privacy.clip must be from 1e-6 to 1e6, which single precision can hold a gradient to.");
        }
        if (!local && training.weights() == Study.Weights.ACCURACY) {
            throw new BadInput("training.weights accuracy scores each site's own model, and privacy.mode record has"
                    + " none. Set privacy.mode to local.");
        }
        if (local && (training.algorithm() == Algorithm.FEDSGD || training.algorithm() == Algorithm.SCAFFOLD)) {
            throw new BadInput("privacy.mode local noises each site's model, and training.algorithm "
                    + Study.word(training.algorithm()) + " sends gradients. Choose fedavg, or privacy.mode record.");
        }
    }

    public Result run(Federation federation, Ledger ledger, Checkpoints checkpoints, Consumer<Round> progress)
            throws Abort {
        check(study);
        var sums = new NoisySums(federation, study.privacy().orElseThrow(), ledger);
        checkpoints.saved().ifPresent(sums::read);
        var count = Headcount.take(sums, study, train::orElseThrow);
        var scaled = new NoisyScaling(sums, study, count, train::orElseThrow).run();

        Problem problem = limited(Problem.of(
                scaled.design(), Math.round(count.rows() / sums.sites()), self, train::orElseThrow, publicRows));
        double rho = sums.left() - NoisyEvaluation.cost(sums, count);
        Rounds rounds = local()
                ? new LocalRounds(sums, study, problem, rho)
                : new RecordRounds(sums, study, problem, count, rho);
        Fit fit = fit(rounds, problem, count, sums, checkpoints, progress);
        var scores = NoisyEvaluation.run(
                sums,
                new Predictor(scaled.design(), fit.weights()),
                count,
                fit.rounds().getLast(),
                test);

        return new Result(
                scaled.design(),
                fit,
                Math.round(count.rows()),
                scores.pooled(),
                scores.sites(),
                scores.own(),
                notes(count, scaled.hidden(), rounds, scores),
                sums.spending());
    }

    private Problem limited(Problem problem) {
        return new Problem(
                problem.settings(),
                problem.objective(),
                problem.meanRows(),
                self,
                new Lazy<>(() ->
                        Limits.cut(problem.examples().get(), study.classes().isEmpty())),
                problem.publicExamples());
    }

    /** The noised rows of a binary task's classes. A linear model finds its bias unaided, so it is spared their noise. */
    private static long[] startingShares(Problem problem, Headcount count) {
        Network network = problem.objective().network();
        if (count.faint() || network.loss() != Loss.LOGISTIC || network.layers().size() == 1) {
            return new long[0];
        }
        double positives = count.prevalence() * count.rows();
        return new long[] {Math.round(count.rows() - positives), Math.round(positives)};
    }

    private static Fit fit(
            Rounds rounds,
            Problem problem,
            Headcount count,
            NoisySums sums,
            Checkpoints checkpoints,
            Consumer<Round> progress)
            throws Abort {
        Optional<StateReader> saved = checkpoints.saved();
        State model = saved.map(in -> new State(in.floats(), in.floats(), in.floats()))
                .orElseGet(() -> State.of(problem.initialWeights(startingShares(problem, count))));
        if (!Limits.safe(problem.objective().network(), model.weights())) {
            throw new BadInput("under privacy no row may be able to overflow the network, and this one has too many"
                    + " layers to be sure of that. Shorten model.hidden.");
        }
        List<Round> done = new ArrayList<>(saved.map(StateReader::rounds).orElse(List.of()));
        while (done.size() < rounds.count()) {
            Rounds.Step step = rounds.step(model, done.size() + 1);
            State next = Limits.safe(problem.objective().network(), step.model().weights()) ? step.model() : model;
            done.add(new Round(done.size() + 1, step.sites(), OptionalDouble.empty()));
            checkpoints.save(out -> {
                sums.write(out);
                out.floats(next.weights())
                        .floats(next.first())
                        .floats(next.second())
                        .rounds(done);
            });
            progress.accept(done.getLast());
            model = next;
        }
        return new Fit(model.weights(), List.copyOf(done), false, List.of());
    }

    private List<String> notes(Headcount count, List<String> hidden, Rounds rounds, NoisyEvaluation scores) {
        List<String> notes = new ArrayList<>();
        if (count.faint()
                || rounds.noiseToSignal() > (local() ? SWAMPED_UPDATES : SWAMPED_GRADIENTS)
                || 2 * hidden.size() > study.features().size()
                || hidden.contains(study.label().name())) {
            notes.add("The privacy noise swamps the signal, so this model may be no better than a guess. It needs more "
                    + (local() ? "sites, privacy.mode record" : "rows") + ", fewer columns or a larger epsilon.");
        }
        if (!hidden.isEmpty()) {
            notes.add("Not used, as too few values other than 0 stand out from the privacy noise: "
                    + String.join(", ", hidden) + ". Columns that are listed as categories are always used.");
        }
        if (!local() && study.training().algorithm() != Algorithm.FEDSGD) {
            notes.add("Under privacy.mode record a round is one step along the gradient of all rows, in place of "
                    + Study.word(study.training().algorithm()) + "'s local training.");
        }
        notes.add(scores.note());
        return notes;
    }

    private boolean local() {
        return study.privacy().orElseThrow().mode() == Study.PrivacyMode.LOCAL;
    }
}
