package org.veilsum.study.results;

import java.util.List;

/**
 * What training ends with.
 *
 * @param rounds at least one
 * @param settled whether training stopped because the loss had settled, and not at the limit of rounds
 * @param notes what a reader of the results should know
 */
public record Fit(float[] weights, List<Round> rounds, boolean settled, List<String> notes) {}
