package org.veilsum.learning.stats;

import org.veilsum.learning.features.Encoding;
import org.veilsum.learning.table.Table;

/** One site's part of a negative log likelihood. The parts of all sites add up to that of their pooled rows. */
public sealed interface Likelihood permits Glm, Cox {
    /** The loss and its derivatives at these parameters, laid out as the {@link Shape} says. */
    double[] totals(double[] parameters);

    /**
     * The likelihood of some rows.
     *
     * @param targets a class's index, a scaled number, or 1 for an event and 0 for a censored row
     * @param times for Cox alone
     */
    static Likelihood of(Shape shape, Encoding encoding, Table features, double[] targets, double[] times) {
        return shape.family() == Shape.Family.COX
                ? Cox.of(shape, encoding, features, targets, times)
                : new Glm(shape, encoding, features, targets);
    }
}
