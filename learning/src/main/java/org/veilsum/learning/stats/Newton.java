package org.veilsum.learning.stats;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.veilsum.learning.stats.Solution.Cause;

/**
 * Newton's method. Progress is judged by the decrement, the squared length of a step in standard errors. It falls
 * quadratically towards a maximum of the likelihood, and by a steady factor of e where the data are separated and there
 * is none.
 */
final class Newton<E extends Exception> {
    /** Leaves estimates and standard errors right to seven digits or more. */
    private static final double EXACT = 1e-14;

    /** Enough for a fit that only predicts. */
    private static final double CLOSE = 1e-3;

    /** A decrement this small that no longer falls fast is separation. */
    private static final double FLAT = 1e-4;

    private static final double SLOW = 0.2;

    /** A term that earlier ones explain to all but this share of its variance is collinear. */
    private static final double COLLINEAR = 1e-11;

    private static final double ROUNDING = 1e-14;

    /** Curvature that has shrunk to this share of the first round's has run off with a separated direction. */
    private static final double VANISHED = 1e-10;

    /** A fit with a maximum reaches it long before this. */
    private static final int HOPELESS_ROUNDS = 40;

    private final Search<E> search;
    private final long rows;

    Newton(Search<E> search, long rows) {
        this.search = search;
        this.rows = rows;
    }

    Solution from(Point origin) throws E {
        return origin.ridge() > 0 ? ridge(origin, new Cause.Requested(), EXACT) : likeliest(origin);
    }

    private Solution likeliest(Point origin) throws E {
        boolean separable = origin.shape().family() != Shape.Family.LEAST_SQUARES;
        Cholesky first = factor(origin);
        Cholesky factor = first;
        Point point = origin;
        // Every round's totals also serve a ridge fit, which can start from the best of them.
        Point fallback = origin.penalised(Solution.FALLBACK_RIDGE);
        double before = Double.POSITIVE_INFINITY;
        while (true) {
            double[] step = step(point, factor);
            double decrement = -Algebra.dot(point.gradient(), step);
            double[] ahead = Algebra.plus(point.parameters(), 1, step);
            OptionalInt vanished = vanished(first, factor);
            if (vanished.isPresent()) {
                return ridge(fallback, new Cause.Separation(factor.flatDirection(vanished.getAsInt())), CLOSE);
            }
            if (decrement <= EXACT) {
                return new Solution.Exact(ahead, factor, point.loss());
            }
            // Below a summed loss of log 2, every row's own outcome is its likeliest.
            boolean perfect = point.loss() < StrictMath.log(2);
            boolean creeping = before < FLAT && decrement > SLOW * before;
            if (separable && (perfect || creeping || search.used() >= HOPELESS_ROUNDS)) {
                return ridge(fallback, new Cause.Separation(step), CLOSE);
            }
            Optional<Point> next = search.descend(point, step);
            if (next.isEmpty()) {
                return new Solution.Unfinished(search.used() == 1 ? ahead : point.parameters());
            }
            point = next.get();
            factor = factor(point, first);
            before = decrement;
            Point candidate = point.penalised(Solution.FALLBACK_RIDGE);
            fallback = candidate.loss() < fallback.loss() ? candidate : fallback;
        }
    }

    private Solution ridge(Point start, Cause cause, double tolerance) throws E {
        Point point = start;
        while (true) {
            double[] step = step(point, factor(point));
            boolean settled = -Algebra.dot(point.gradient(), step) <= tolerance;
            Optional<Point> next = settled ? Optional.empty() : search.descend(point, step);
            if (next.isEmpty()) {
                // A lone round's step cannot be checked, but there is no other model to give.
                double part = settled || search.used() == 1 ? 1 : 0;
                return new Solution.Penalised(Algebra.plus(point.parameters(), part, step), settled, cause);
            }
            point = next.get();
        }
    }

    private static double[] step(Point point, Cholesky factor) {
        return Algebra.times(-1, factor.solve(point.gradient()));
    }

    private Cholesky factor(Point point) {
        double[][] hessian = point.hessian();
        return new Cholesky(hessian, i -> Math.max(COLLINEAR * hessian[i][i], ROUNDING * rows));
    }

    /** What is collinear is decided once, in the first round, when all rows have the same weight. */
    private static Cholesky factor(Point point, Cholesky first) {
        double[][] hessian = point.hessian();
        return new Cholesky(
                hessian,
                i -> first.dropped(i)
                        ? Double.POSITIVE_INFINITY
                        : Math.max(VANISHED * first.pivot(i), ROUNDING * hessian[i][i]));
    }

    private static OptionalInt vanished(Cholesky first, Cholesky factor) {
        return IntStream.range(0, first.size())
                .filter(i -> factor.dropped(i) && !first.dropped(i))
                .findFirst();
    }
}
