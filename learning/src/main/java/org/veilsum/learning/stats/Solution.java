package org.veilsum.learning.stats;

/** How a fit ended. Parameters are laid out as the {@link Shape} says, on the scale of the encoded terms. */
public sealed interface Solution {
    /** The ridge on the summed loss where the data call for one: a standard normal prior on each scaled weight. */
    double FALLBACK_RIDGE = 1;

    double[] parameters();

    /** False if the rounds ran out. */
    boolean settled();

    /**
     * The maximum-likelihood estimate. Collinear parameters are dropped from {@code information} and are zero.
     *
     * @param loss summed over the rows
     */
    record Exact(double[] parameters, Cholesky information, double loss) implements Solution {
        @Override
        public boolean settled() {
            return true;
        }
    }

    /** The way to the maximum-likelihood estimate, as far as the rounds went. */
    record Unfinished(double[] parameters) implements Solution {
        @Override
        public boolean settled() {
            return false;
        }
    }

    /** A ridge fit. */
    record Penalised(double[] parameters, boolean settled, Cause cause) implements Solution {}

    /** Why a fit has a penalty. */
    sealed interface Cause {
        record Requested() implements Cause {}

        record NoCurvature() implements Cause {}

        /** The likelihood rises for ever along this direction. */
        record Separation(double[] direction) implements Cause {}
    }
}
