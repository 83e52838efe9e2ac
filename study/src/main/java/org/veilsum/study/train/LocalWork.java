package org.veilsum.study.train;

import java.util.function.Supplier;
import org.veilsum.learning.metrics.Confusion;
import org.veilsum.learning.model.Examples;
import org.veilsum.learning.model.Loss;
import org.veilsum.learning.optimise.Objective;
import org.veilsum.learning.optimise.Vectors;
import org.veilsum.study.file.Study;
import org.veilsum.study.file.Study.Algorithm;
import org.veilsum.study.sum.Federation.Contribution;

/** What one site can work out from a round's global model. Nothing is computed until a sum asks for it. */
final class LocalWork {
    /** Stands for the loss of a model that has blown up. It sends training back to the best model so far. */
    private static final double WORST_LOSS = 1e12;

    private static final int ACCURACY_LEVELS = 15;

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
        return new Contribution(weight, values, weight * (blownUp() ? WORST_LOSS : loss.get()));
    }

    float[] gradient() {
        return blownUp() ? new float[global.length] : slope.get().gradient();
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
        Examples known = problem.publicExamples().orElseThrow();
        double[][] predictions = objective.network().predict(localModel.get(), known.inputs());
        boolean binary = objective.network().loss() == Loss.LOGISTIC;
        long correct = 0;
        for (int row = 0; row < predictions.length; row++) {
            int predicted = binary ? (predictions[row][0] > 0.5 ? 1 : 0) : Confusion.likeliest(predictions[row]);
            correct += predicted == known.targets()[row] ? 1 : 0;
        }
        return 1 + ACCURACY_LEVELS * correct / known.count();
    }

    private float[] train(float[] correction) {
        return blownUp()
                ? global
                : problem.local(damping).train(global, examples.get(), settings.seed("batch order", round), correction);
    }

    private boolean blownUp() {
        return !(loss.get() < WORST_LOSS);
    }
}
