package org.veilsum.learning.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;

class LifeTableTest {
    @Test
    void aCensoredRowIsAtRiskForHalfOfItsPeriod() {
        List<LifeTable.Step> curve = new LifeTable(new double[] {1, 2}, new long[] {0, 20, 10, 15, 50, 5}).curve(0);
        assertThat(curve).extracting(LifeTable.Step::atRisk).containsExactly(100L, 80L);
        assertThat(curve.getLast().survival()).isCloseTo(0.8 * (1 - 15 / 75.0), within(1e-15));
        Interval first = curve.getFirst().interval().orElseThrow();
        assertThat(first.low()).isCloseTo(0.7074, within(1e-4));
        assertThat(first.high()).isCloseTo(0.8660, within(1e-4));
    }

    @Test
    void aSmallCellInOneGroupJoinsPeriodsInAll() {
        var table = new LifeTable(
                new double[] {1, 2, 3},
                new long[] {0, 9, 5, 9, 6, 9, 20, 0, /* second group */ 0, 2, 5, 7, 0, 8, 9, 0});
        LifeTable shown = table.withoutSmallCells().orElseThrow();
        assertThat(shown.ends()).containsExactly(2, 3);
        assertThat(shown.counts()).containsExactly(5, 18, 6, 9, 20, 0, 5, 9, 0, 8, 9, 0);
    }

    @Test
    void aFewRowsAfterTheLastEndAreNotLeftAsADifference() {
        var table = new LifeTable(new double[] {1, 2}, new long[] {5, 9, 5, 9, 0, 1});
        assertThat(table.withoutSmallCells().orElseThrow().ends()).containsExactly(1);
        assertThat(new LifeTable(new double[] {1}, new long[] {1, 9, 1, 9}).withoutSmallCells())
                .isEmpty();
    }
}
