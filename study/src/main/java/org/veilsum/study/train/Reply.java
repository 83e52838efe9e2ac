package org.veilsum.study.train;

import java.util.List;
import org.veilsum.protocol.PartyId;
import org.veilsum.study.sum.Federation.Mean;

/**
 * What a round's sums tell every party.
 *
 * @param update the mean update, or FedSGD's mean gradient
 * @param loss the mean loss of the model that the round started from
 */
record Reply(float[] update, double loss, List<String> sites) {
    /** Reads a mean of {@link LocalWork#contribution}s. */
    static Reply of(Mean mean) {
        return new Reply(
                mean.values(),
                mean.extras()[0] / mean.weight(),
                mean.contributors().stream().map(PartyId::name).toList());
    }
}
