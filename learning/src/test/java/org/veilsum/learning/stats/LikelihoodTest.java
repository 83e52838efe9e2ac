package org.veilsum.learning.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsum.learning.features.Encoding;
import org.veilsum.learning.features.Term;
import org.veilsum.learning.stats.Shape.Family;
import org.veilsum.learning.table.Column;
import org.veilsum.learning.table.Table;

class LikelihoodTest {
    private static Likelihood of(Shape shape, double[][] columns, double[] targets, double[] times) {
        List<Column> names = IntStream.range(0, columns.length)
                .<Column>mapToObj(i -> new Column.Numeric("x" + i))
                .toList();
        var encoding = new Encoding(IntStream.range(0, columns.length)
                .mapToObj(i -> Term.number(i, 0, 1))
                .toList());
        return Likelihood.of(shape, encoding, new Table(names, columns, new int[targets.length]), targets, times);
    }

    @ParameterizedTest
    @CsvSource({
        "CLASSES, 1, 1, 1",
        "CLASSES, 1, 6, 513",
        "CLASSES, 3, 4, 511",
        "CLASSES, 1, 2, 40001",
        "LEAST_SQUARES, 1, 5, 1030",
        "COX, 1, 1, 7",
        "COX, 1, 5, 1500"
    })
    void gradientAndHessianAreTheLossesDerivatives(Family family, int outputs, int terms, int rows) {
        var random = new Random(1);
        var shape = new Shape(family, outputs, terms, true);
        double[][] columns = new double[terms][rows];
        for (double[] column : columns) {
            Arrays.setAll(column, row -> row % 11 == 5 ? Double.NaN : random.nextGaussian());
        }
        double[] targets = random.ints(rows, 0, outputs + 1).asDoubleStream().toArray();
        double[] times = random.ints(rows, 0, 1 + rows / 5).asDoubleStream().toArray();
        Likelihood likelihood = of(shape, columns, targets, times);
        double[] at = random.doubles(shape.size(), -1, 1).toArray();
        var point = new Point(shape, at, likelihood.totals(at), 3);

        double h = 1e-5;
        for (int i = 0; i < at.length; i++) {
            double[] unit = new double[at.length];
            unit[i] = 1;
            double[] above = Algebra.plus(at, h, unit);
            double[] below = Algebra.plus(at, -h, unit);
            var up = new Point(shape, above, likelihood.totals(above), 3);
            var down = new Point(shape, below, likelihood.totals(below), 3);
            assertThat(point.gradient()[i]).isCloseTo((up.loss() - down.loss()) / (2 * h), within(1e-7 * rows));
            for (int j = 0; j <= i; j++) {
                assertThat(point.hessian()[i][j])
                        .isCloseTo((up.gradient()[j] - down.gradient()[j]) / (2 * h), within(1e-7 * rows));
            }
        }
        assertThat(of(new Shape(family, outputs, terms, false), columns, targets, times)
                        .totals(at))
                .isEqualTo(Arrays.copyOf(point.totals(), 1 + at.length));
    }

    @Test
    void tiedEventsFollowEfronsRule() {
        double[][] risks = {{Math.log(1), Math.log(2), Math.log(3), Math.log(4)}};
        Likelihood cox =
                of(new Shape(Family.COX, 1, 1, true), risks, new double[] {1, 1, 0, 1}, new double[] {5, 5, 5, 9});
        assertThat(cox.totals(new double[] {1})[0]).isCloseTo(-Math.log(1 / 10.0 * 2 / 8.5), within(1e-12));
    }

    @ParameterizedTest
    @CsvSource({"CLASSES", "COX"})
    void hugeCoefficientsStillGiveFiniteTotals(Family family) {
        var shape = new Shape(family, 1, 1, true);
        Likelihood likelihood =
                of(shape, new double[][] {{-2, 3, 1, -1}}, new double[] {1, 1, 0, 1}, new double[] {4, 3, 2, 1});
        for (double size : new double[] {-1e9, 1e9}) {
            double[] parameters = new double[shape.size()];
            Arrays.fill(parameters, size);
            assertThat(Arrays.stream(likelihood.totals(parameters))).allMatch(Double::isFinite);
        }
    }
}
