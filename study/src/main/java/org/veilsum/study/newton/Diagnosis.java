package org.veilsum.study.newton;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.veilsum.learning.stats.Shape;
import org.veilsum.learning.stats.Solution;
import org.veilsum.learning.stats.Solution.Cause;

/** Says whether a fit has true intervals, and what a reader should know about it. */
record Diagnosis(Regression regression, Solution solution) {
    private static final int MOST_NAMES = 8;

    /** A term is behind separation if it runs off at least this fast, against the fastest. */
    private static final double DIVERGING = 0.3;

    private static final double INVOLVED = 1e-4;

    /** Residuals this small, against the label's variance, are rounding. */
    private static final double NO_RESIDUAL = 1e-20;

    /** Why no term has an interval, in a word or two; empty if they do. */
    String obstacle() {
        return switch (solution) {
            case Solution.Exact exact -> perfect(exact) ? "exact fit" : "";
            case Solution.Unfinished _ -> "not converged";
            case Solution.Penalised penalised ->
                penalised.cause() instanceof Cause.Separation ? "separation; penalised" : "penalised";
        };
    }

    List<String> notes(List<String> incomplete) {
        return switch (solution) {
            case Solution.Exact exact -> notes(exact, incomplete);
            case Solution.Unfinished _ ->
                List.of("The fit had not converged when training.rounds ran out, so there are no intervals.");
            case Solution.Penalised penalised -> List.of(note(penalised.cause()));
        };
    }

    private List<String> notes(Solution.Exact exact, List<String> incomplete) {
        List<String> notes = new ArrayList<>();
        Shape shape = regression.shape();
        for (int i = shape.intercepts(); i < shape.width(); i++) {
            if (exact.information().dropped(i)) {
                notes.add(collinear(shape.term(i), exact.information().flatDirection(i)));
            }
        }
        if (perfect(exact)) {
            notes.add("The columns give " + label() + " exactly, so there are no intervals.");
            return notes;
        }
        if (!incomplete.isEmpty()) {
            notes.add("Missing cells count as their column's mean in " + list(incomplete)
                    + ". The intervals take those cells as measured, so they can be too narrow, and estimates can be"
                    + " biased.");
        }
        regression
                .design()
                .study()
                .split()
                .group()
                .ifPresent(group -> notes.add("The intervals take all rows as independent. They are too narrow if rows"
                        + " with the same " + group + " are alike."));
        return notes;
    }

    private String collinear(int term, double[] direction) {
        List<String> others = leading(direction, INVOLVED).stream()
                .filter(other -> other != term)
                .map(regression::name)
                .toList();
        String constant = regression.shape().family() == Shape.Family.COX ? "constant within each site" : "constant";
        return "Left out, being " + (others.isEmpty() ? constant : "collinear with " + list(others)) + ": "
                + regression.name(term) + ".";
    }

    private String note(Cause cause) {
        String ridge = " The model is a ridge fit instead, for prediction, and has no intervals.";
        return switch (cause) {
            case Cause.Requested _ -> "training.l2 shrinks the estimates, so there are no intervals.";
            case Cause.NoCurvature _ -> regression.inexact().orElseThrow() + ridge;
            case Cause.Separation(double[] direction) ->
                "Separation: " + label() + " is predicted perfectly in some or all rows, chiefly by "
                        + list(leading(direction, DIVERGING).stream()
                                .map(regression::name)
                                .toList())
                        + ", so the likelihood has no maximum." + ridge
                        + " For intervals, use fewer columns or merge categories. One wild value, such as 99999999 for"
                        + " missing, can look the same: check the column for one.";
        };
    }

    /** The terms with at least this share of the largest part in a direction, the largest first. */
    private List<Integer> leading(double[] direction, double share) {
        Shape shape = regression.shape();
        double[] parts = new double[shape.terms()];
        double largest = 0;
        for (int i = 0; i < direction.length; i++) {
            if (shape.term(i) >= 0) {
                parts[shape.term(i)] = Math.max(parts[shape.term(i)], Math.abs(direction[i]));
                largest = Math.max(largest, parts[shape.term(i)]);
            }
        }
        double least = share * largest;
        return IntStream.range(0, parts.length)
                .filter(term -> parts[term] >= least)
                .boxed()
                .sorted(Comparator.comparingDouble(term -> -parts[term]))
                .toList();
    }

    private boolean perfect(Solution.Exact exact) {
        return regression.shape().family() == Shape.Family.LEAST_SQUARES
                && exact.loss() <= NO_RESIDUAL * regression.rows();
    }

    private String label() {
        return regression.design().study().label().name();
    }

    private static String list(List<String> names) {
        int more = names.size() - MOST_NAMES;
        return names.stream().limit(MOST_NAMES).collect(Collectors.joining(", "))
                + (more > 0 ? " and " + more + " more" : "");
    }
}
