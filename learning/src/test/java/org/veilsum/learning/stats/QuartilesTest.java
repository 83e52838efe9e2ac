package org.veilsum.learning.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsum.learning.features.Moments;
import org.veilsum.learning.stats.Quartiles.Quartile;

class QuartilesTest {
    private static final List<DoubleUnaryOperator> SHAPES = List.of(
            z -> z,
            z -> 250_000 + z / 100,
            z -> 4e-5 + 1e-9 * z,
            z -> -3e40 * z,
            Math::exp,
            z -> Math.rint(55 + 9 * z),
            z -> Math.rint(10 * Math.max(0, z)) / 10,
            z -> z > 1 ? 7 : 3);

    private static double[] sorted(int rows, DoubleUnaryOperator shape) {
        var random = new Random(rows);
        return random.doubles(rows)
                .map(_ -> shape.applyAsDouble(random.nextGaussian()))
                .sorted()
                .toArray();
    }

    private static Moments moments(double[] cells) {
        double mean = Moments.sum(cells) / cells.length;
        return Moments.of(cells.length, mean, Moments.squares(cells, mean));
    }

    private static List<Quartile> quartiles(double[] cells) {
        long zeros = Arrays.stream(cells).filter(cell -> cell == 0).count();
        var quartiles = new Quartiles(moments(cells), cells.length, zeros);
        Quartiles.Own own = quartiles.count(cells);
        Quartiles.Narrowing narrowing = quartiles.narrow(quartiles.wide(own));
        return narrowing.quartiles(narrowing.counts(own));
    }

    @ParameterizedTest
    @ValueSource(ints = {40, 101, 486, 20_000})
    void theTrueQuartileIsWithinItsBounds(int rows) {
        for (DoubleUnaryOperator shape : SHAPES) {
            double[] cells = sorted(rows, shape);
            List<Quartile> found = quartiles(cells);
            for (int quarter = 1; quarter <= 3; quarter++) {
                Quartile quartile = found.get(quarter - 1);
                assertThat(cells[Math.ceilDiv(quarter * rows, 4) - 1])
                        .isGreaterThan(quartile.low())
                        .isLessThanOrEqualTo(quartile.high());
                assertThat(quartile.value()).isBetween(quartile.low(), quartile.high());
                if (rows >= 486) {
                    assertThat(quartile.high() - quartile.low())
                            .isLessThan(moments(cells).deviation() / 4);
                }
            }
        }
    }

    @Test
    void wholeNumbersAndZerosComeOutExactly() {
        assertThat(quartiles(sorted(20_000, SHAPES.get(5))))
                .extracting(Quartile::value)
                .containsExactly(49.0, 55.0, 61.0);
        assertThat(quartiles(sorted(486, SHAPES.get(6))).getFirst().value()).isZero();
    }

    @Test
    void theWideBinsDoNotShowWhereTheTailsLie() {
        double[] cells = sorted(486, z -> z);
        var quartiles = new Quartiles(moments(cells), cells.length, 0);
        long[] before = quartiles.wide(quartiles.count(cells));
        cells[0] -= 100;
        cells[485] += 100;
        assertThat(quartiles.wide(quartiles.count(cells))).isEqualTo(before).hasSizeLessThanOrEqualTo(15);
    }
}
