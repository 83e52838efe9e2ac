package org.veilsum.learning.stats;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.veilsum.learning.features.Encoding;
import org.veilsum.learning.table.Table;

/**
 * One site's partial likelihood, with Efron's rule for ties. Each site is a stratum with a baseline hazard of its own, so
 * no risk set spans two sites.
 *
 * <p>The Hessian is the rows' squares, weighted by their expected events, less the squares of each event's mean risk set.
 * Both are products of blocks, so no matrix is carried from row to row.
 *
 * @param features latest time first, so that a risk set is all rows up to the end of a tie
 * @param ends for each distinct time, one past its last row
 */
record Cox(Shape shape, Encoding encoding, Table features, double[] events, int[] ends) implements Likelihood {
    static Cox of(Shape shape, Encoding encoding, Table features, double[] events, double[] times) {
        int[] order = IntStream.range(0, times.length)
                .boxed()
                .sorted(Comparator.comparingDouble(row -> -times[row]))
                .mapToInt(Integer::intValue)
                .toArray();
        int[] ends = IntStream.rangeClosed(1, order.length)
                .filter(end -> end == order.length || times[order[end]] != times[order[end - 1]])
                .toArray();
        return new Cox(shape, encoding, features.select(order), Table.select(events, order), ends);
    }

    @Override
    public double[] totals(double[] parameters) {
        return new Pass(this).totals(parameters);
    }

    private static final class Pass {
        private final Cox cox;
        private final int rows;
        private final int width;
        private final int capacity;
        private final double[] totals;
        private final Block inputs;
        private final Block column;

        /** Each row's log risk and then its risk, relative to the greatest in its risk set so that none overflows. */
        private final double[] risks;

        /** For each time, what takes a risk at the time after it to its own scale. */
        private final double[] rescales;

        /** For each event, the total risk that it competed with, and the part of its tie that had gone by then. */
        private final double[] atRisk;

        private final double[] gone;

        Pass(Cox cox) {
            this.cox = cox;
            rows = cox.events.length;
            width = cox.shape.width();
            capacity = Block.capacity(width, rows);
            totals = new double[cox.shape.length()];
            inputs = new Block(width, capacity);
            column = new Block(1, capacity);
            risks = new double[rows];
            rescales = new double[cox.ends.length];
            atRisk = new double[rows];
            gone = new double[rows];
        }

        double[] totals(double[] parameters) {
            for (int start = 0; start < rows; start += capacity) {
                int count = encode(start);
                column.predict(inputs, parameters);
                System.arraycopy(column.cells, 0, risks, start, count);
            }
            addLoss();
            addRows(expectedEvents());
            if (cox.shape.curvature()) {
                subtractMeans();
            }
            return totals;
        }

        private int encode(int start) {
            int count = Math.min(capacity, rows - start);
            inputs.encode(cox.encoding, cox.features, start, count);
            return count;
        }

        private int start(int time) {
            return time == 0 ? 0 : cox.ends[time - 1];
        }

        private void addLoss() {
            double greatest = Double.NEGATIVE_INFINITY;
            double all = 0;
            for (int time = 0; time < cox.ends.length; time++) {
                double before = greatest;
                for (int row = start(time); row < cox.ends[time]; row++) {
                    greatest = Math.max(greatest, risks[row]);
                }
                rescales[time] = Math.exp(before - greatest);
                all *= rescales[time];
                double tied = 0;
                double count = 0;
                for (int row = start(time); row < cox.ends[time]; row++) {
                    totals[0] += cox.events[row] * (greatest - risks[row]);
                    risks[row] = Math.exp(risks[row] - greatest);
                    all += risks[row];
                    tied += cox.events[row] * risks[row];
                    count += cox.events[row];
                }
                for (int row = start(time), place = 0; row < cox.ends[time]; row++) {
                    if (cox.events[row] > 0) {
                        gone[row] = place++ / count;
                        atRisk[row] = all - gone[row] * tied;
                        totals[0] += Math.log(atRisk[row]);
                    }
                }
            }
        }

        /** Each row's risk times the baseline hazard that it lived through. */
        private double[] expectedEvents() {
            double[] expected = new double[rows];
            double hazard = 0;
            for (int time = cox.ends.length - 1; time >= 0; time--) {
                double spared = 0;
                for (int row = start(time); row < cox.ends[time]; row++) {
                    if (cox.events[row] > 0) {
                        hazard += 1 / atRisk[row];
                        spared += gone[row] / atRisk[row];
                    }
                }
                for (int row = start(time); row < cox.ends[time]; row++) {
                    expected[row] = risks[row] * (hazard - cox.events[row] * spared);
                }
                hazard *= rescales[time];
            }
            return expected;
        }

        private void addRows(double[] expected) {
            var weighted = new Block(cox.shape.curvature() ? width : 0, capacity);
            for (int start = 0; start < rows; start += capacity) {
                int count = encode(start);
                column.resize(count);
                System.arraycopy(expected, start, column.cells, 0, count);
                weighted.weigh(inputs, column);
                weighted.addTriangle(inputs, totals, cox.shape.block(0, 0));
                for (int row = 0; row < count; row++) {
                    column.cells[row] -= cox.events[start + row];
                }
                column.addProducts(inputs, totals, 1);
            }
        }

        private void subtractMeans() {
            var means = new Block(width, capacity);
            double[] squares = new double[Shape.triangle(width)];
            double[] all = new double[width];
            double[] tied = new double[width];
            int held = 0;
            for (int time = 0; time < cox.ends.length; time++) {
                for (int j = 0; j < width; j++) {
                    all[j] *= rescales[time];
                }
                Arrays.fill(tied, 0);
                for (int row = start(time); row < cox.ends[time]; row++) {
                    int place = row % capacity;
                    if (place == 0) {
                        encode(row);
                    }
                    for (int j = 0; j < width; j++) {
                        double value = risks[row] * inputs.cells[j * inputs.stride + place];
                        all[j] += value;
                        tied[j] += cox.events[row] * value;
                    }
                }
                for (int row = start(time); row < cox.ends[time]; row++) {
                    if (cox.events[row] > 0) {
                        for (int j = 0; j < width; j++) {
                            means.cells[j * means.stride + held] = (all[j] - gone[row] * tied[j]) / atRisk[row];
                        }
                        if (++held == capacity) {
                            addSquares(means, held, squares);
                            held = 0;
                        }
                    }
                }
            }
            addSquares(means, held, squares);
            for (int i = 0; i < squares.length; i++) {
                totals[cox.shape.block(0, 0) + i] -= squares[i];
            }
        }

        private static void addSquares(Block means, int count, double[] squares) {
            means.resize(count);
            means.addTriangle(means, squares, 0);
        }
    }
}
