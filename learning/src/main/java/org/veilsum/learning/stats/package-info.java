/**
 * Regression by maximum likelihood, from totals that sites can add up.
 *
 * <p>A {@link org.veilsum.learning.stats.Likelihood} runs at a site, on its rows. Everything else works on the summed
 * totals in plain double arithmetic and a fixed order, so that every party gets the same bits on any CPU.
 */
@NullMarked
package org.veilsum.learning.stats;

import org.jspecify.annotations.NullMarked;
