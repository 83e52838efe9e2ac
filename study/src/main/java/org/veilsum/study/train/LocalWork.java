package org.veilsum.study.train;

import java.util.function.Supplier;
import org.veilsum.learning.model.Examples;
import org.veilsum.learning.optimise.Objective;
import org.veilsum.learning.optimise.Vectors;
import org.veilsum.study.file.Study;
import org.veilsum.study.file.Study.Algorithm;
import org.veilsum.study.sum.Federation.Contribution;
import org.veilsum.study.sum.Lazy;

/** What one site can work out from a round's global model. Nothing is computed until a sum asks for it. */
final class LocalWork {
    /** Stands for the loss of a model that has blown up. It sends training back to the best model so far. */
    private static final double WORST_LOSS = 1e12;

    private final Problem problem;
    private final Settings settings;
    private final Objective objective;
    private final Supplier<Examples> examples;
    private final float[] global;
    private final double damping;
    private final int round;
    private final Supplier<Objective.Slope> slope;
    private final Supplier<Double> loss;
    private final Supplier<float[]> localModel;

    LocalWork(Problem problem, float[] global, double damping, int round) {
        this.problem = problem;
        this.settings = problem.settings();
        this.objective = problem.objective();
        this.examples = problem.examples();
        this.global = global;
        this.damping = damping;
        this.round = round;
        slope = new Lazy<>(() -> objective.slope(global, examples.get()));
        loss = new Lazy<>(() -> settings.is(Algorithm.FEDSGD) || settings.is(Algorithm.SCAFFOLD)
                ? slope.get().value()
                : objective.value(global, examples.get()));
        localModel = new Lazy<>(() -> train(new float[global.length]));
    }

    /** These values with this site's weight, and its weighted loss as the one extra. */
    Contribution contribution(float[] values) {
        long weight = weight();
        return loss.get() < WORST_LOSS
                ? new Contribution(weight, values, weight * loss.get())
                : new Contribution(weight, new float[values.length], weight * WORST_LOSS);
    }

    float[] gradient() {
        return slope.get().gradient();
    }

    /** FedSGD's gradient, or else how far local training moved the model. */
    float[] update() {
        return settings.is(Algorithm.FEDSGD) ? gradient() : Vectors.minus(localModel.get(), global);
    }

    /** SCAFFOLD's update: each local step swaps this site's gradient at the global model for that of all sites. */
    float[] correctedUpdate(float[] meanGradient) {
        return Vectors.minus(train(Vectors.minus(meanGradient, gradient())), global);
    }

    /** The site's rows, or from 1 to 16 by its local model's accuracy on the public set. */
    private long weight() {
        if (settings.selective()) {
            // Totals of rows that differ from one parameter to the next would give away each site's count.
            return 1;
        }
        if (settings.keys().weights() == Study.Weights.ROWS) {
            return examples.get().count();
        }
        return AccuracyWeight.of(problem, localModel.get());
    }

    private float[] train(float[] correction) {
        return problem.local(damping).train(global, examples.get(), settings.seed("batch order", round), correction);
    }
}
