package org.veilsum.learning.model;

/** What a network's outputs mean, and what a wrong answer costs. */
public enum Loss {
    /** One output: the log odds of class 1. */
    LOGISTIC,
    /** One output for each class. */
    SOFTMAX,
    /** One output: the number itself, at half the squared error. */
    SQUARED;

    /** Replaces outputs by what they predict: the probability of class 1, that of each class, or the number. */
    public void activate(double[] outputs) {
        switch (this) {
            case LOGISTIC -> outputs[0] = 1 / (1 + StrictMath.exp(-outputs[0]));
            case SOFTMAX -> softmax(outputs);
            case SQUARED -> {}
        }
    }

    /** Returns one example's loss, and replaces its outputs by the loss's gradient with respect to them. */
    double differentiate(double[] outputs, float target) {
        return switch (this) {
            case LOGISTIC -> {
                double wrongness = target == 0 ? outputs[0] : -outputs[0];
                double small = StrictMath.exp(-Math.abs(wrongness));
                outputs[0] = (target == 0 ? 1 : -1) * (wrongness > 0 ? 1 : small) / (1 + small);
                yield Math.max(wrongness, 0) + StrictMath.log1p(small);
            }
            case SOFTMAX -> {
                double right = outputs[(int) target];
                double loss = softmax(outputs) - right;
                outputs[(int) target] -= 1;
                yield loss;
            }
            case SQUARED -> {
                outputs[0] -= target;
                yield outputs[0] * outputs[0] / 2;
            }
        };
    }

    /** Replaces outputs by probabilities, and returns the logarithm of what they were divided by. */
    private static double softmax(double[] outputs) {
        double largest = Double.NEGATIVE_INFINITY;
        for (double output : outputs) {
            largest = Math.max(largest, output);
        }
        double sum = 0;
        for (int i = 0; i < outputs.length; i++) {
            outputs[i] = StrictMath.exp(outputs[i] - largest);
            sum += outputs[i];
        }
        for (int i = 0; i < outputs.length; i++) {
            outputs[i] /= sum;
        }
        return largest + StrictMath.log(sum);
    }
}
