package org.veilsum.learning.privacy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsum.learning.features.Moments;

class OctavesTest {
    private static final int ROWS = 1000;

    private final Random random = new Random(1);

    @ParameterizedTest
    @CsvSource({"55, 9", "0, 1", "-250000, 30000", "0.00004, 0.00001"})
    void boundsGiveTheMomentsOfAColumnOnAnyScale(double mean, double deviation) {
        double[] cells = cells(_ -> mean + deviation * random.nextGaussian());
        Bounds bounds = bounds(cells, 5).orElseThrow();
        double centre = bounds.places(cells) / ROWS;
        Moments moments = bounds.moments(centre, bounds.distances(cells, centre) / ROWS, 0.001);
        assertThat(moments.mean()).isCloseTo(mean, within(0.15 * deviation));
        assertThat(moments.deviation()).isCloseTo(deviation, withinPercentage(15));
    }

    @Test
    void aFlagIsBoundedByZeroAndOneWhateverAFewRowsHold() {
        double[] cells = cells(row -> row == 0 ? 1e300 : row == 1 ? -7 : row % 2);
        assertThat(bounds(cells, 5)).contains(new Bounds(0, 1));
    }

    @Test
    void aThinColumnShowsInSeveralBinsTogether() {
        assertThat(bounds(cells(row -> 1 << (1 + row % 4)), 75)).isPresent();
    }

    @Test
    void noiseAndZerosGiveNoBounds() {
        assertThat(bounds(cells(row -> row % 2 == 0 ? 0 : Double.NaN), 5)).isEmpty();
        assertThat(bounds(cells(_ -> 3), 10_000)).isEmpty();
    }

    @Test
    void everyValueCountsOnce() {
        double[] cells = {Double.MAX_VALUE, -Double.MAX_VALUE, Double.MIN_VALUE, -Double.MIN_VALUE, 0, -0.0, Double.NaN
        };
        double[] counts = new double[Octaves.BINS];
        Octaves.count(cells, counts, 0);
        assertThat(Arrays.stream(counts).sum()).isEqualTo(6);
    }

    private static double[] cells(IntToDoubleFunction value) {
        return IntStream.range(0, ROWS).mapToDouble(value).toArray();
    }

    private Optional<Bounds> bounds(double[] cells, double noise) {
        double[] counts = new double[Octaves.BINS];
        Arrays.setAll(counts, _ -> noise * random.nextGaussian());
        Octaves.count(cells, counts, 0);
        return Octaves.bounds(counts, 0, noise);
    }
}
