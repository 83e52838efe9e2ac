package org.veilsum.study.privacy;

import org.veilsum.learning.model.Network;
import org.veilsum.learning.optimise.ServerStep.State;
import org.veilsum.learning.optimise.Vectors;
import org.veilsum.learning.privacy.Limits;
import org.veilsum.protocol.Abort;
import org.veilsum.study.file.Study;
import org.veilsum.study.privacy.NoisySums.Noised;
import org.veilsum.study.train.AccuracyWeight;
import org.veilsum.study.train.Problem;
import org.veilsum.study.train.Settings;

/**
 * Each site trains as it would without privacy, then clips its update and adds all the noise itself. Any two clipped
 * updates lie within twice the clip norm, so nothing about local training, its batch order included, needs accounting.
 */
final class LocalRounds implements Rounds {
    private static final int ROUNDS = 10;

    /** How far all rounds together may move the weights of one output. Further buys more noise than fit. */
    private static final double TRAVEL = 1.5;

    private final NoisySums sums;
    private final Problem problem;
    private final Settings settings;
    private final boolean byAccuracy;
    private final int count;
    private final double noiseToSignal;
    private final double clip;
    private final Mechanism mechanism;

    LocalRounds(NoisySums sums, Study study, Problem problem, double rho) {
        this.sums = sums;
        this.problem = problem;
        settings = problem.settings();
        byAccuracy = study.training().weights() == Study.Weights.ACCURACY;
        count = study.training().rounds().orElse(ROUNDS);
        Network network = problem.objective().network();
        noiseToSignal = 2 * sums.noise(rho) / sums.sites() * Math.sqrt(network.size());
        clip = study.privacy()
                .orElseThrow()
                .clip()
                .orElse(TRAVEL * Math.sqrt(network.outputs()) / (count * Math.max(1, noiseToSignal)));
        var query = new Query("model updates", network.size(), 2 * clip, clip, false);
        mechanism = sums.allot(query, rho, count, byAccuracy ? AccuracyWeight.MOST : 1);
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public double noiseToSignal() {
        return noiseToSignal;
    }

    @Override
    public Step step(State model, int round) throws Abort {
        float[] global = model.weights();
        Noised mean = sums.mean(
                mechanism,
                round,
                global,
                () -> Limits.clip(Vectors.minus(train(global, round), global), clip),
                noised -> byAccuracy ? AccuracyWeight.of(problem, Vectors.plus(global, 1, floats(noised))) : 1);
        Network network = problem.objective().network();
        State next = settings.serverStep()
                .apply(model, floats(mean.values()), network.parameters(), settings.serverRate(network, 1));
        return new Step(next, mean.sites());
    }

    private float[] train(float[] global, int round) {
        return problem.local(1).train(global, problem.examples().get(), settings.seed("batch order", round));
    }

    private static float[] floats(double[] values) {
        float[] floats = new float[values.length];
        for (int j = 0; j < floats.length; j++) {
            floats[j] = (float) values[j];
        }
        return floats;
    }
}
