package org.veilsum.study.newton;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.veilsum.learning.BadInput;
import org.veilsum.learning.features.Term;
import org.veilsum.learning.stats.Likelihood;
import org.veilsum.learning.stats.Shape;
import org.veilsum.learning.stats.Shape.Family;
import org.veilsum.study.file.Rows;
import org.veilsum.study.results.Design;

/**
 * A study's linear model as a problem in statistics.
 *
 * @param rows of all sites together
 * @param classes the positions of the classes that are trained on, the reference first
 * @param inexact why no Hessian is summed, if none is
 */
public record Regression(Design design, long rows, List<Integer> classes, Shape shape, Optional<String> inexact) {
    /** A Hessian of this many parameters is about 6 MB from each site in each round. */
    private static final int MOST_EXACT = 600;

    private static final int MOST_PARAMETERS = 200_000;

    /** The log odds of a class that is never to be predicted. */
    private static final float NEVER = -1e30f;

    public static Regression of(Design design, long rows, List<Integer> classes) {
        Family family = switch (design.study().task()) {
            case BINARY, MULTICLASS -> Family.CLASSES;
            case REGRESSION -> Family.LEAST_SQUARES;
            case SURVIVAL -> Family.COX;
        };
        int outputs = family == Family.CLASSES ? classes.size() - 1 : 1;
        int terms = design.encoding().terms().size();
        long size = outputs * (terms + 1L);
        if (size > MOST_PARAMETERS) {
            throw new BadInput("the model would have " + size + " coefficients, and newton fits at most "
                    + MOST_PARAMETERS + ". Set training.algorithm to fedavg.");
        }
        Optional<String> inexact = inexact(design, family, rows, size);
        return new Regression(design, rows, classes, new Shape(family, outputs, terms, inexact.isEmpty()), inexact);
    }

    private static Optional<String> inexact(Design design, Family family, long rows, long size) {
        if (design.study().image().isPresent()) {
            // Pixels are not screened for small cells.
            return Optional.of("Images are not fitted exactly.");
        }
        if (size > MOST_EXACT) {
            return Optional.of("An exact fit has at most " + MOST_EXACT + " coefficients.");
        }
        // So few rows are usually separable, and Hessians that weigh them differently could be solved for them.
        boolean few = rows <= (family == Family.LEAST_SQUARES ? size : 2 * size);
        return few ? Optional.of("There are too few rows for this many coefficients.") : Optional.empty();
    }

    Likelihood likelihood(Rows own) {
        double[] targets = Arrays.stream(own.labels())
                .map(label -> shape.family() == Family.CLASSES
                        ? classes.indexOf((int) label)
                        : design.label().of(label))
                .toArray();
        return Likelihood.of(shape, design.encoding(), own.features(), targets, own.times());
    }

    Term term(int position) {
        return design.encoding().terms().get(position);
    }

    String name(int term) {
        return term < 0 ? "intercept" : term(term).name(design.study().features());
    }

    /** The parameters as the design's network has them: all weights, output by output, and then the biases. */
    float[] weights(double[] parameters) {
        int outputs = design.network().outputs();
        int biases = outputs * shape.terms();
        float[] weights = new float[biases + outputs];
        if (outputs > 1) {
            Arrays.fill(weights, biases, weights.length, NEVER);
            weights[biases + classes.getFirst()] = 0;
        }
        for (int i = 0; i < parameters.length; i++) {
            int output = outputs > 1 ? classes.get(1 + i / shape.width()) : 0;
            weights[shape.term(i) < 0 ? biases + output : output * shape.terms() + shape.term(i)] =
                    (float) parameters[i];
        }
        return weights;
    }
}
