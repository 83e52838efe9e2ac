package org.veilsum.study.train;

import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.veilsum.learning.model.Network;
import org.veilsum.learning.optimise.Course;
import org.veilsum.learning.optimise.GradientStep;
import org.veilsum.learning.optimise.ServerStep.State;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Cohort;
import org.veilsum.protocol.PartyId;
import org.veilsum.study.file.Study.Algorithm;
import org.veilsum.study.results.Fit;
import org.veilsum.study.results.Round;
import org.veilsum.study.sum.Federation;
import org.veilsum.study.sum.Segment;

/**
 * The rounds of every gradient algorithm. Each sums the sites' updates together with the loss of the model that they
 * started from. The loss steers the rate, ends training once it has settled, and picks the model that is returned.
 */
public final class GradientTraining {
    private final Federation federation;
    private final Problem problem;
    private final Settings settings;

    public GradientTraining(Federation federation, Problem problem) {
        this.federation = federation;
        this.problem = problem;
        settings = problem.settings();
    }

    /** Trains from the start or from a checkpoint, given the pooled training rows in each class. */
    public Fit run(long[] classRows, Checkpoints checkpoints, Consumer<Round> progress) throws Abort {
        Standing standing = checkpoints
                .saved()
                .map(Standing::read)
                .orElseGet(() -> Standing.from(problem.initialWeights(classRows)));
        while (!settled(standing) && standing.rounds().size() < settings.rounds()) {
            standing = round(standing);
            checkpoints.save(standing::write);
            progress.accept(standing.rounds().getLast());
        }
        Course course = settled(standing) ? standing.course() : judgeLastStep(standing);
        List<String> notes =
                course.bestLoss() == standing.rounds().getFirst().loss().orElseThrow()
                        ? List.of("No round lowered the loss, so this is the model that training started from.")
                        : List.of();
        return new Fit(course.best(), standing.rounds(), settled(standing), notes);
    }

    private boolean settled(Standing standing) {
        return standing.course().stale() >= settings.patience();
    }

    private Standing round(Standing standing) throws Abort {
        int number = standing.rounds().size() + 1;
        Reply reply = exchange(work(standing, number), number);
        Course course = standing.judge(reply);
        State next = course.diverged(reply.loss())
                ? State.of(course.best())
                : step(standing.model(), reply, course.damping());
        return standing.then(next, course, new Round(number, reply.sites(), OptionalDouble.of(reply.loss())));
    }

    private Reply exchange(LocalWork work, int round) throws Abort {
        if (settings.selective()) {
            return new SelectiveSharing(federation, problem, work, round).exchange();
        }
        List<Segment> segments = problem.segments();
        if (settings.is(Algorithm.SCAFFOLD)) {
            Reply slope = mean("control variates", round, federation.everyone(), segments, work, work::gradient);
            return mean(
                    "model updates",
                    round,
                    among(slope.sites()),
                    segments,
                    work,
                    () -> work.correctedUpdate(slope.update()));
        }
        return mean("model updates", round, federation.everyone(), segments, work, work::update);
    }

    private State step(State model, Reply reply, double damping) {
        if (settings.is(Algorithm.FEDSGD)) {
            return GradientStep.apply(model, reply.update(), reply.loss(), settings.gradientRate(damping));
        }
        Network network = problem.objective().network();
        return settings.serverStep()
                .apply(model, reply.update(), network.parameters(), settings.serverRate(network, damping));
    }

    /** The last round's step has no loss yet, and is not taken on trust. */
    private Course judgeLastStep(Standing standing) throws Abort {
        Round last = standing.rounds().getLast();
        LocalWork work = work(standing, last.number() + 1);
        return standing.judge(mean("loss", last.number(), among(last.sites()), List.of(), work, () -> new float[0]));
    }

    private LocalWork work(Standing standing, int round) {
        return new LocalWork(
                problem, standing.model().weights(), standing.course().damping(), round);
    }

    private Cohort among(List<String> sites) {
        return federation.among(sites.stream().map(PartyId::site).toList());
    }

    private Reply mean(
            String label, int round, Cohort cohort, List<Segment> segments, LocalWork work, Supplier<float[]> values)
            throws Abort {
        return Reply.of(federation
                .mean(label, round, cohort, segments, 1, () -> work.contribution(values.get()))
                .orElseThrow());
    }
}
