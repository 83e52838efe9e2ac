package org.veilsum.learning.stats;

/**
 * The layout of a linear model's parameters and of the totals that fit it.
 *
 * <p>Parameters run output by output: the intercept, if there is one, and then the terms. The totals are the loss, the
 * gradient and, with {@code curvature}, the Hessian. Its block for any two outputs is symmetric, so each is sent as one
 * triangle.
 *
 * @param outputs one, or one less than the classes: the first class is the reference
 */
public record Shape(Family family, int outputs, int terms, boolean curvature) {
    public enum Family {
        /** Logistic regression, of two classes or more. */
        CLASSES,
        LEAST_SQUARES,
        COX
    }

    /** How many intercepts an output has. A Cox model's is part of its baseline hazard. */
    public int intercepts() {
        return family == Family.COX ? 0 : 1;
    }

    /** The parameters of one output. */
    public int width() {
        return intercepts() + terms;
    }

    public int size() {
        return outputs * width();
    }

    /** The term that a parameter belongs to; -1 for an intercept. */
    public int term(int parameter) {
        return parameter % width() - intercepts();
    }

    /** How many totals there are. */
    public int length() {
        return curvature ? block(outputs, 0) : 1 + size();
    }

    /** Where the triangle for two outputs starts, the first being no less than the second. */
    int block(int first, int second) {
        return 1 + size() + (triangle(first) + second) * triangle(width());
    }

    static int triangle(int side) {
        return side * (side + 1) / 2;
    }
}
