package org.veilsum.protocol.enclave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilsum.protocol.testing.Subject.site;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Sum;
import org.veilsum.protocol.testing.Subject;

class TallyTest {
    @Test
    void namesASiteWhoseValueIsOutOfRangeEvenIfTheSumIsNot() {
        assertThat(of(-5, Sum.LIMIT, -5).refused()).containsExactly(site(2));
    }

    @Test
    void withholdsASumThatWouldWrapAround() {
        int[] large = new int[8];
        Arrays.fill(large, Sum.LIMIT - 1);
        assertThatThrownBy(of(large)::sum).hasMessageContaining("does not fit");
    }

    @Test
    void letsAPartialSumLeaveTheRange() throws Abort {
        assertThat(of(Sum.LIMIT - 1, Sum.LIMIT - 1, 1 - Sum.LIMIT).sum()).containsExactly(Sum.LIMIT - 1);
    }

    private static Tally of(int... values) {
        Tally tally = new Tally(1);
        List<Carrier.Contents> contents = Arrays.stream(values)
                .<Carrier.Contents>mapToObj(value -> (_, out, at) -> out[at] = value)
                .toList();
        tally.add(Subject.sites(values.length), contents, 0, 0, 1);
        return tally;
    }
}
