package org.veilsum.learning.stats;

import java.util.Optional;

/** Spends a limited number of rounds on the sites' summed totals. */
public final class Search<E extends Exception> {
    /** One round: the sum of every site's {@link Likelihood#totals}. */
    public interface Totals<E extends Exception> {
        double[] at(double[] parameters) throws E;
    }

    /** A step must bring this much of the gain that its slope promises. */
    private static final double SUFFICIENT = 0.1;

    /** Near the optimum, a gain is smaller than the rounding of the loss. */
    private static final double ROUNDING = 1e-11;

    private final Shape shape;
    private final Totals<E> totals;
    private final int limit;
    private int used;

    /** Takes at most {@code limit} rounds, which is at least one. */
    public Search(Shape shape, int limit, Totals<E> totals) {
        this.shape = shape;
        this.limit = limit;
        this.totals = totals;
    }

    /**
     * Fits the model.
     *
     * @param l2 the penalty on the mean loss of a row; 0 for maximum likelihood, where that has an answer
     */
    public Solution fit(long rows, double l2) throws E {
        // At zero a logistic loss curves most, so steps from there fall short of the optimum rather than overshoot it.
        Point origin = at(new double[shape.size()], l2 * rows);
        return shape.curvature() ? new Newton<>(this, rows).from(origin) : Lbfgs.from(origin, this);
    }

    int used() {
        return used;
    }

    /** Takes a step, halving it until the loss falls. Empty if the rounds run out first. */
    Optional<Point> descend(Point from, double[] step) throws E {
        double loss = from.loss();
        double slope = Algebra.dot(from.gradient(), step);
        for (double part = 1; used < limit; part /= 2) {
            Point next = at(Algebra.plus(from.parameters(), part, step), from.ridge());
            if (next.loss() <= loss + SUFFICIENT * part * slope + ROUNDING * (1 + loss)) {
                return Optional.of(next);
            }
        }
        return Optional.empty();
    }

    private Point at(double[] parameters, double ridge) throws E {
        used++;
        return new Point(shape, parameters, totals.at(parameters), ridge);
    }
}
