/**
 * Scores computed from counts and totals that sites can add up, so that no prediction for a row leaves its site.
 */
@NullMarked
package org.veilsum.learning.metrics;

import org.jspecify.annotations.NullMarked;
