package org.veilsum.study.newton;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.veilsum.learning.stats.Likelihood;
import org.veilsum.learning.stats.Search;
import org.veilsum.learning.stats.Shape;
import org.veilsum.learning.stats.Solution;
import org.veilsum.protocol.Abort;
import org.veilsum.study.file.Rows;
import org.veilsum.study.results.Fit;
import org.veilsum.study.results.Round;
import org.veilsum.study.sum.Lazy;

/** Fits a linear model as pooling the rows would, with one sum a round. */
public record NewtonTraining(Regression regression, Supplier<Rows> rows) {
    private static final int ROUNDS = 100;

    /** Sums over one fixed set of sites. A restarted study gets the totals of its earlier rounds again. */
    public interface Rounds {
        double[] totals(String label, int round, int length, Supplier<double[]> own) throws Abort;
    }

    /**
     * Runs the rounds.
     *
     * @param sites the names of the sites in every sum
     * @param incomplete the columns that have missing cells
     */
    public Fit run(Rounds sums, List<String> sites, List<String> incomplete, Consumer<Round> progress) throws Abort {
        var keys = regression.design().study().training();
        Shape shape = regression.shape();
        String label = shape.curvature() ? "gradients and Hessians" : "gradients";
        Supplier<Likelihood> own = new Lazy<>(() -> regression.likelihood(rows.get()));
        List<Round> rounds = new ArrayList<>();
        Solution solution = new Search<Abort>(shape, keys.rounds().orElse(ROUNDS), parameters -> {
                    int number = rounds.size() + 1;
                    double[] totals = sums.totals(
                            label, number, shape.length(), () -> own.get().totals(parameters));
                    rounds.add(new Round(number, sites, OptionalDouble.of(totals[0] / regression.rows())));
                    progress.accept(rounds.getLast());
                    return totals;
                })
                .fit(regression.rows(), keys.l2());
        var diagnosis = new Diagnosis(regression, solution);
        return new Fit(
                regression.weights(solution.parameters()),
                List.copyOf(rounds),
                solution.settled(),
                diagnosis.notes(incomplete),
                Optional.of(new Estimates(regression, solution, diagnosis).coefficients()));
    }
}
