package org.veilsum.learning.stats;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.veilsum.learning.stats.Solution.Cause;

/** A ridge fit from gradients alone, where no Hessian is summed. Time and memory grow as the width does. */
final class Lbfgs {
    private static final int MEMORY = 20;

    /** The fit has settled when a step promises less than this share of the loss. */
    private static final double SETTLED = 1e-4;

    /** A step that was taken, and how the gradient changed along it. */
    private record Secant(double[] step, double[] change, double curvature) {}

    private Lbfgs() {}

    static <E extends Exception> Solution from(Point origin, Search<E> search) throws E {
        Point point = origin.ridge() > 0 ? origin : origin.penalised(Solution.FALLBACK_RIDGE);
        Deque<Secant> history = new ArrayDeque<>();
        while (true) {
            double[] gradient = point.gradient();
            double[] step = step(gradient, history);
            double promised = -Algebra.dot(gradient, step);
            boolean settled = promised <= (history.size() < MEMORY / 2 ? SETTLED * SETTLED : SETTLED) * point.loss();
            Optional<Point> next = settled ? Optional.empty() : search.descend(point, step);
            if (next.isEmpty()) {
                return new Solution.Penalised(point.parameters(), settled, new Cause.NoCurvature());
            }
            double[] taken = Algebra.plus(next.get().parameters(), -1, point.parameters());
            double[] change = Algebra.plus(next.get().gradient(), -1, gradient);
            double curvature = Algebra.dot(taken, change);
            if (curvature > 0) {
                history.addFirst(new Secant(taken, change, curvature));
            }
            if (history.size() > MEMORY) {
                history.removeLast();
            }
            point = next.get();
        }
    }

    /** The two-loop recursion. With no history, a step of length one at most. */
    private static double[] step(double[] gradient, Deque<Secant> history) {
        double[] step = Algebra.times(-1, gradient);
        if (history.isEmpty()) {
            return Algebra.times(1 / Math.max(1, Math.sqrt(Algebra.dot(step, step))), step);
        }
        double[] shares = new double[history.size()];
        int i = 0;
        for (Secant secant : history) {
            shares[i] = Algebra.dot(secant.step, step) / secant.curvature;
            Algebra.add(step, -shares[i++], secant.change);
        }
        Secant latest = history.getFirst();
        step = Algebra.times(latest.curvature / Algebra.dot(latest.change, latest.change), step);
        for (Secant secant : history.reversed()) {
            Algebra.add(step, shares[--i] - Algebra.dot(secant.change, step) / secant.curvature, secant.step);
        }
        return step;
    }
}
