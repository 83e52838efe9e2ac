package org.veilsum.study.newton;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.veilsum.learning.features.Term;
import org.veilsum.learning.stats.Shape;
import org.veilsum.learning.stats.Solution;
import org.veilsum.learning.stats.Wald;
import org.veilsum.study.file.Study;
import org.veilsum.study.results.Coefficients;
import org.veilsum.study.results.Coefficients.Coefficient;
import org.veilsum.study.results.Coefficients.Ratio;

/** Takes a solution from the scaled terms that it was fitted on back to the columns' own scale. */
final class Estimates {
    private final Regression regression;
    private final Shape shape;
    private final Solution solution;
    private final String obstacle;
    private final Wald.Test test;

    /** What the inverse Hessian is multiplied by: the variance of the residuals for least squares, and otherwise 1. */
    private final double dispersion;

    Estimates(Regression regression, Solution solution, Diagnosis diagnosis) {
        this.regression = regression;
        this.solution = solution;
        shape = regression.shape();
        obstacle = diagnosis.obstacle();
        if (solution instanceof Solution.Exact exact && shape.family() == Shape.Family.LEAST_SQUARES) {
            long freedom = regression.rows() - exact.information().rank();
            test = Wald.student(freedom);
            dispersion = 2 * exact.loss() / freedom;
        } else {
            test = Wald::normal;
            dispersion = 1;
        }
    }

    Coefficients coefficients() {
        Optional<Ratio> ratio = switch (shape.family()) {
            case CLASSES -> Optional.of(Ratio.ODDS_RATIO);
            case COX -> Optional.of(Ratio.HAZARD_RATIO);
            case LEAST_SQUARES -> Optional.empty();
        };
        List<Coefficient> terms =
                IntStream.range(0, shape.size()).mapToObj(this::coefficient).toList();
        return new Coefficients(ratio, className(0), terms);
    }

    private Coefficient coefficient(int parameter) {
        int term = shape.term(parameter);
        String name = regression.name(term);
        Optional<String> outcome = className(1 + parameter / shape.width());
        double[] factors = factors(term);
        double estimate = term < 0 ? regression.design().label().mean() : 0;
        for (int i = 0; i < factors.length; i++) {
            estimate += factors[i] * solution.parameters()[parameter + i];
        }
        if (solution instanceof Solution.Exact exact && exact.information().dropped(parameter)) {
            return new Coefficient(name, outcome, OptionalDouble.empty(), Optional.empty(), "collinear");
        }
        Optional<Wald> wald = Optional.empty();
        if (solution instanceof Solution.Exact exact && obstacle.isEmpty()) {
            double[] combination = new double[shape.size()];
            System.arraycopy(factors, 0, combination, parameter, factors.length);
            wald = Optional.of(
                    test.of(estimate, Math.sqrt(dispersion * exact.information().variance(combination))));
        }
        return new Coefficient(name, outcome, OptionalDouble.of(estimate), wald, obstacle);
    }

    /** A coefficient as a combination of its own parameter and, for an intercept, those after it. */
    private double[] factors(int term) {
        double unit = regression.design().label().scale();
        if (term >= 0) {
            return new double[] {unit / regression.term(term).scale()};
        }
        double[] factors = new double[shape.width()];
        factors[0] = unit;
        for (int i = 1; i < factors.length; i++) {
            Term scaled = regression.term(i - 1);
            factors[i] = -unit * scaled.mean() / scaled.scale();
        }
        return factors;
    }

    private Optional<String> className(int position) {
        Study study = regression.design().study();
        return study.task() == Study.Task.MULTICLASS
                ? Optional.of(study.classes().get(regression.classes().get(position)))
                : Optional.empty();
    }
}
