package org.veilsum.study.privacy;

import org.veilsum.learning.model.FullBatch;
import org.veilsum.learning.model.Network;
import org.veilsum.learning.optimise.ServerStep.State;
import org.veilsum.learning.privacy.Descent;
import org.veilsum.protocol.Abort;
import org.veilsum.study.file.Study;
import org.veilsum.study.privacy.NoisySums.Noised;
import org.veilsum.study.train.Problem;

/** Each round sums every row's clipped gradient, and every party takes one step along the noised mean. */
final class RecordRounds implements Rounds {
    /** A clipped gradient's length is worked out in single precision. */
    private static final double LENGTH_ERROR = 1e-3;

    /**
     * Gradients are added in single precision 32 at a time, which is off by at most 2^-19 of the clip norm for each row.
     * One more row regroups all the others, so two neighbours can differ by twice that.
     */
    private static final double ADDING_ERROR = 0x1p-18;

    private final NoisySums sums;
    private final Problem problem;
    private final double rows;
    private final double noiseToSignal;
    private final Descent descent;
    private final Mechanism mechanism;

    RecordRounds(NoisySums sums, Study study, Problem problem, Headcount count, double rho) {
        this.sums = sums;
        this.problem = problem;
        rows = count.rows();
        Network network = problem.objective().network();
        double noise = sums.noise(rho) / rows;
        noiseToSignal = noise * Math.sqrt(network.size());
        descent = Descent.plan(
                problem.objective(),
                study.image().isPresent(),
                noise,
                study.privacy().orElseThrow().clip(),
                study.training().rounds(),
                study.training().learningRate());
        double sensitivity = descent.clip() * (1 + LENGTH_ERROR + ADDING_ERROR * count.most());
        var query = new Query("gradients", network.size(), sensitivity, descent.clip() * count.most(), false);
        mechanism = sums.allot(query, rho, descent.rounds(), 1);
    }

    @Override
    public int count() {
        return descent.rounds();
    }

    @Override
    public double noiseToSignal() {
        return noiseToSignal;
    }

    @Override
    public Step step(State model, int round) throws Abort {
        Noised sum = sums.sum(
                mechanism,
                round,
                model.weights(),
                () -> FullBatch.clippedGradient(
                        problem.objective().network(),
                        model.weights(),
                        problem.examples().get(),
                        descent.clip()));
        return new Step(descent.step(model, sum.values(), rows, round), sum.sites());
    }
}
