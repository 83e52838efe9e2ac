package org.veilsum.protocol.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;

/** The conformance suite in one process, and under the fault simulator. */
public abstract class ProtocolConformance extends Conformance {
    /** How many seeds the build tries. {@code -Dveilsum.seeds=N} overrides it. */
    protected abstract int faultSeeds();

    @Test
    void everyFaultSeedEndsInTheExactSumOrATypedAbort() {
        int seeds = Integer.getInteger("veilsum.seeds", faultSeeds());
        int finished = 0;
        for (int seed = 0; seed < seeds; seed++) {
            boolean waits = seed % 2 == 0;
            Simulator simulator = new Simulator(seed);
            Trial trial = new Trial(subject(), 4, 3, waits, new Workload(List.of(2, 3, 1), Workload.RANDOM));
            try {
                trial.on(simulator, Simulator.PATIENCE);
                assertThat(trial.workload.everWrong()).isFalse();
                assertThat(trial.failures.values())
                        .noneMatch(failure -> ((Abort) failure).reason() == Abort.Reason.FAILED_CHECK);
                if (!simulator.anyLost()) {
                    assertThat(trial.failures).doesNotContainKey(PartyId.COORDINATOR);
                    assertThat(trial.results.keySet().stream().filter(PartyId::isSite))
                            .hasSizeGreaterThanOrEqualTo(waits ? 4 : 3);
                }
                if (!trial.results.isEmpty()) {
                    assertThat(trial.agreedResult()).hasSize(3);
                    finished++;
                }
            } catch (AssertionError failure) {
                throw new AssertionError("seed " + seed + ", after " + simulator.faults(), failure);
            }
        }
        assertThat(finished).isGreaterThanOrEqualTo(seeds / 2);
    }
}
