package org.veilsum.study.privacy;

import java.util.HexFormat;
import org.veilsum.crypto.Hash;
import org.veilsum.crypto.Prg;
import org.veilsum.crypto.noise.DiscreteGaussian;
import org.veilsum.learning.BadInput;

/**
 * How one site turns a query's values into noised integers. It follows from public numbers alone.
 *
 * <p>Each value takes one slot. Spread over several, the separate totals of its digits would tell more than their sum.
 *
 * @param unit what a value is multiplied by before it is rounded
 * @param sigma of this site's noise, in slots' units
 * @param limit the largest magnitude that this site sends
 * @param rho what the sum costs: no more than was asked for
 */
record Mechanism(Query query, double unit, int sigma, int limit, double rho) {
    /** Room for this many sigmas of noise. A draw beyond, with probability below 2^-180, is cut down. */
    private static final int TAIL = 16;

    /** From here, a sum of discrete Gaussians is one itself to within 1e-60 (Kairouz, Liu and Steinke). */
    private static final int LEAST_SIGMA = 4;

    /**
     * The finest unit at which values and noise fit below the limit.
     *
     * @param adders how many sites' noise is sure to be in the sum and unknown to whoever reads it
     */
    static Mechanism of(Query query, double rho, int adders, int limit) {
        double multiplier = 1 / Math.sqrt(2 * rho * adders);
        // Rounding can part two neighbours by 1 more in every slot. One further unit covers the error of doubles.
        double rounding = query.whole() ? 0 : Math.sqrt(query.length()) + 1;
        double finest = (limit - TAIL * (multiplier * rounding + LEAST_SIGMA))
                / (query.largest() + TAIL * multiplier * query.sensitivity());
        double unit = query.whole() ? Math.max(1, Math.floor(finest)) : finest;
        double sensitivity = unit * query.sensitivity() + rounding;
        double sigma = Math.max(LEAST_SIGMA, Math.ceil(multiplier * sensitivity));
        if (!(unit > 0 && TAIL * sigma < limit)) {
            throw new BadInput("privacy.epsilon is too small: the noise on the " + query.label()
                    + " would not fit in a sum. Raise it, or ask for fewer rounds or a smaller model.");
        }
        return new Mechanism(query, unit, (int) sigma, limit, sensitivity * sensitivity / (2 * sigma * sigma * adders));
    }

    /**
     * Pays for these values, and only then gives them out, noised.
     *
     * @param basis a hash of all that the values depend on, other than the study and the site's rows
     */
    int[] release(double[] values, int round, byte[] basis, Ledger ledger) {
        int bound = limit - TAIL * sigma;
        int[] slots = new int[query.length()];
        for (int i = 0; i < slots.length; i++) {
            slots[i] = Math.clamp(Math.round(values[i] * unit), -bound, bound);
        }
        // The basis decides whether this is a repeat. Without it, a repeat would show that two models gave equal
        // values.
        // The values count too, in case the rows were edited: the same noise on two would cancel in their difference.
        byte[] release = Hash.of("privacy release")
                .add(query.label())
                .add(round)
                .add(basis)
                .add(sigma)
                .add(slots)
                .done();
        var noise = new DiscreteGaussian(
                sigma, Prg.expand(ledger.charge(HexFormat.of().formatHex(release), query.label(), rho)));
        for (int i = 0; i < slots.length; i++) {
            slots[i] = Math.clamp(slots[i] + noise.next(), -limit, limit);
        }
        return slots;
    }
}
