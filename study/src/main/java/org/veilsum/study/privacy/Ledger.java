package org.veilsum.study.privacy;

/**
 * One site's account of the privacy that one run spends on its data. Costs are in rho, which adds up over releases,
 * runs and studies, and which {@link org.veilsum.learning.privacy.Accountant} turns into epsilon. A refusal is a {@link
 * org.veilsum.learning.BadInput}. A write is durable when its method returns.
 *
 * <p>A sum may be redone after a restart. The ledger then hands out the same noise again, so the site repeats the very
 * values that it has paid for and the budget still reaches to the last round.
 */
public interface Ledger {
    /**
     * Sets aside the run's whole budget, or refuses if the data has less than that left. It is called before the first
     * charge, and again with the same amount whenever the program is run again.
     */
    void reserve(double rho);

    /**
     * Pays for a release out of what was reserved, or refuses. A release that this run has already paid for is free.
     *
     * @param release a hash of the release's public inputs and of its values before noise. With the same rows, the
     *     public inputs alone decide whether two are equal. It is as secret as the data
     * @param label what is released, for people
     * @return the seed of the release's noise: {@code Prg.freshSeed()} the first time, and the same bytes after that.
     *     It is as secret as the data, and no other run may be given it
     */
    byte[] charge(String release, String label, double rho);
}
