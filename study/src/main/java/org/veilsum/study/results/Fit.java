package org.veilsum.study.results;

import java.util.List;
import java.util.Optional;

/**
 * What training ends with.
 *
 * @param rounds at least one
 * @param settled whether training stopped because the loss had settled, and not at the limit of rounds
 * @param notes what a reader of the results should know
 * @param coefficients only from {@code newton}
 */
public record Fit(
        float[] weights, List<Round> rounds, boolean settled, List<String> notes, Optional<Coefficients> coefficients) {
    public Fit(float[] weights, List<Round> rounds, boolean settled, List<String> notes) {
        this(weights, rounds, settled, notes, Optional.empty());
    }
}
