package org.veilsum.learning.model;

import java.util.List;
import java.util.stream.IntStream;

/** The loss and its gradient, each summed over all of a site's rows, on all cores. */
public record FullBatch(double loss, double[] gradient) {
    private static final int ROWS_IN_A_PART = 2048;
    private static final int MOST_PARTS = 16;

    public static double loss(Network network, float[] weights, Examples examples) {
        return sum(network, weights, examples, 0, Double.POSITIVE_INFINITY).loss;
    }

    public static FullBatch of(Network network, float[] weights, Examples examples) {
        return sum(network, weights, examples, weights.length, Double.POSITIVE_INFINITY);
    }

    /**
     * The sum of the rows' own gradients, each first shortened to a length of at most {@code bound}. Rows are added in
     * single precision 32 at a time, so the bound holds up to that rounding.
     */
    public static double[] clippedGradient(Network network, float[] weights, Examples examples, double bound) {
        return sum(network, weights, examples, weights.length, bound).gradient;
    }

    private static FullBatch sum(Network network, float[] weights, Examples examples, int size, double bound) {
        return inParts(examples.count(), (from, to) -> {
                    var pass = new Pass(network);
                    float[] batch = new float[size];
                    double[] gradient = new double[size];
                    double loss = 0;
                    for (int start = from; start < to; start += Pass.BATCH) {
                        loss += pass.loss(weights, examples, start, Math.min(Pass.BATCH, to - start));
                        if (Double.isFinite(bound)) {
                            pass.clip(weights, bound);
                        }
                        if (size > 0) {
                            pass.gradient(weights, batch);
                        }
                        for (int j = 0; j < size; j++) {
                            gradient[j] += batch[j];
                        }
                    }
                    return new FullBatch(loss, gradient);
                })
                .stream()
                .reduce(new FullBatch(0, new double[size]), FullBatch::plus);
    }

    private FullBatch plus(FullBatch other) {
        double[] sum = gradient.clone();
        for (int j = 0; j < sum.length; j++) {
            sum[j] += other.gradient[j];
        }
        return new FullBatch(loss + other.loss, sum);
    }

    interface Part<T> {
        T of(int from, int to);
    }

    /** The parts depend on the number of rows alone, so the order of additions does not depend on the machine. */
    static <T> List<T> inParts(int rows, Part<T> part) {
        int parts = Math.clamp(rows / ROWS_IN_A_PART, 1, MOST_PARTS);
        return IntStream.range(0, parts)
                .parallel()
                .mapToObj(i -> part.of((int) ((long) rows * i / parts), (int) (rows * (i + 1L) / parts)))
                .toList();
    }
}
