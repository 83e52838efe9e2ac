package org.veilsum.study;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Program;
import org.veilsum.protocol.SecureSum;
import org.veilsum.study.results.Fit;
import org.veilsum.study.results.Outcome;
import org.veilsum.study.results.Round;
import org.veilsum.study.sum.Federation;
import org.veilsum.study.train.Checkpoints;
import org.veilsum.study.train.GradientTraining;
import org.veilsum.study.train.Problem;

/**
 * A whole study at one party: prepare, fit, evaluate.
 *
 * @param data none at the coordinator
 * @param progress told of each finished round, and again of one that is run again
 */
public record StudyProgram(Plan plan, PartyId self, Optional<SiteData> data, Consumer<Round> progress)
        implements Program<Outcome> {

    @Override
    public Outcome run(SecureSum sums, Optional<byte[]> checkpoint) throws Abort {
        plan.check(sums.terms().quorum());
        var federation = new Federation(sums);
        var pool = new Pool(federation);
        Checkpoints checkpoints = StudyCheckpoints.resume(sums, pool, checkpoint);

        Preparation prepared = Preparation.run(plan.study(), pool, data::orElseThrow);
        Fit fit = fit(federation, prepared, checkpoints);
        Evaluation scores = Evaluation.run(federation, prepared, fit, data.map(SiteData::test));

        return new Outcome(
                prepared.design(),
                fit,
                prepared.labels().rows(),
                prepared.labels().unlabelled(),
                scores.pooled(),
                scores.sites(),
                scores.own(),
                Stream.concat(prepared.notes().stream(), fit.notes().stream()).toList());
    }

    private Fit fit(Federation federation, Preparation prepared, Checkpoints checkpoints) throws Abort {
        var problem = Problem.of(prepared.design(), prepared.meanRows(), self, prepared.rows(), plan.publicRows());
        return switch (plan.study().training().algorithm()) {
            case NEWTON, FEDAVG, FEDSGD, FEDPROX, FEDADAM, FEDYOGI, SCAFFOLD ->
                new GradientTraining(federation, problem).run(checkpoints, progress);
        };
    }
}
