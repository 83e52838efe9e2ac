package org.veilsum.protocol.plain;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.veilsum.protocol.Mode;
import org.veilsum.protocol.testing.ProtocolConformance;
import org.veilsum.protocol.testing.Simulator;
import org.veilsum.protocol.testing.Subject;

class PlainTest extends ProtocolConformance {
    @Override
    protected Subject subject() {
        return new Subject(Mode.AUTO, Set.of(), _ -> _ -> new Plain(), List.of(1, 262_143, 262_144, 262_145));
    }

    @Override
    protected int faultSeeds() {
        return 200;
    }

    @Test
    void aSeedAlwaysGivesTheSameRun() {
        List<List<?>> runs = new ArrayList<>();
        for (int i = 0; i < 2; i++) {
            Simulator simulator = new Simulator(12);
            runs.add(List.of(trial(false, 6).on(simulator, Simulator.PATIENCE).results, simulator.faults()));
            assertThat(simulator.faults()).isNotEmpty();
        }
        assertThat(runs.get(0)).isEqualTo(runs.get(1));
    }
}
