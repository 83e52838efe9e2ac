package org.veilsum.learning.optimise;

/**
 * What the summed loss has shown so far: the best model, whether to take shorter steps, and when to stop.
 *
 * @param stale how many rounds have failed to lower the loss by a ten-thousandth, since one last beat the best
 * @param damping a factor on the learning rate, which shrinks with each such round
 */
public record Course(float[] best, double bestLoss, double lastLoss, int stale, double damping) {
    private static final double RELATIVE_GAIN = 1e-4;
    private static final double ABSOLUTE_GAIN = 1e-5;

    public static Course from(float[] weights) {
        return new Course(weights, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY, 0, 1);
    }

    /** Whether a model with this loss is so much worse than the best that training should go back to that. */
    public boolean diverged(double loss) {
        return loss > 2 * bestLoss + 0.5;
    }

    public Course after(float[] weights, double loss) {
        if (diverged(loss)) {
            return new Course(best, bestLoss, bestLoss, 0, damping / 4);
        }
        return new Course(
                loss <= bestLoss ? weights : best,
                Math.min(loss, bestLoss),
                loss,
                gains(loss, bestLoss) ? 0 : gains(loss, lastLoss) ? stale : stale + 1,
                gains(loss, lastLoss) ? damping : damping / 2);
    }

    private static boolean gains(double loss, double before) {
        return loss < before * (1 - RELATIVE_GAIN) - ABSOLUTE_GAIN;
    }

    /** As {@link #after}, for a loss over other sites than before. Only a wild one says anything about the model. */
    public Course afterChange(float[] weights, double loss) {
        return diverged(loss / 10) ? after(weights, loss) : new Course(weights, loss, loss, 0, damping);
    }
}
