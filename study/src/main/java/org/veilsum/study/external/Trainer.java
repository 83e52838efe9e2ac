package org.veilsum.study.external;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import org.veilsum.learning.tensor.Tensor;

/**
 * One site's own training code. It need not be deterministic: Veilsum keeps each answer for as long as its sum could be
 * redone. Calls come one at a time, and models come as read-only tensors in name order.
 */
public interface Trainer {
    /**
     * The model before training. Every site must have the same names, shapes, types and buffers. Training begins from
     * the mean of the sites' values, so they do best to have the same ones.
     *
     * @param buffers the names of running statistics, such as a batch-norm variance, which are averaged and never
     *     optimised. Integer tensors need not be listed.
     */
    record Start(List<Tensor> tensors, Set<String> buffers) {}

    /**
     * The whole model after local training.
     *
     * @param rows how many rows it was trained on, which is its weight in the mean
     * @param loss the mean loss of a row
     */
    record Update(List<Tensor> tensors, long rows, OptionalDouble loss) {}

    /** Scores that are each a mean over {@code rows} test rows. One that is not finite counts as undefined. */
    record Evaluation(long rows, Map<String, Double> metrics) {
        public static final Evaluation NONE = new Evaluation(0, Map.of());
    }

    /** The trainer cannot go on. The site stops, and resumes when it is started again. */
    final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1;

        public Failure(String message) {
            super(message);
        }
    }

    Start start();

    /** Rounds count from 1. A site that resumes or was absent does not see them all. */
    Update train(int round, List<Tensor> model);

    /** Scores the final model on the site's test rows. */
    default Evaluation evaluate(List<Tensor> model) {
        return Evaluation.NONE;
    }
}
