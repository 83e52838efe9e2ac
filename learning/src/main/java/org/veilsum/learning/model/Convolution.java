package org.veilsum.learning.model;

import static org.veilsum.learning.model.Kernels.BATCH;

import java.util.Arrays;
import java.util.List;

/**
 * Square filters of an odd {@code side}, with zero padding that keeps the image's size. Each output row is one matrix
 * product with that row's patches, which are few enough to stay in cache.
 */
public record Convolution(Volume in, int filters, int side) implements Layer {
    public Volume out() {
        return new Volume(filters, in.height(), in.width());
    }

    @Override
    public int inputs() {
        return in.size();
    }

    @Override
    public int outputs() {
        return out().size();
    }

    @Override
    public List<Integer> shape() {
        return List.of(filters, in.channels(), side, side);
    }

    @Override
    public void forward(Stage stage, float[] weights) {
        Matrix weight = Matrix.of(weights, stage.offset, taps());
        for (int row = 0; row < in.height(); row++) {
            Matrix y = line(stage.y, row);
            Kernels.multiply(weight, patches(stage, row), y, filters, taps(), run());
            for (int f = 0; f < filters; f++) {
                Kernels.add(weights[bias(stage) + f], stage.y, y.offset() + f * y.rowStep(), run());
            }
        }
    }

    @Override
    public void backward(Stage stage, float[] weights) {
        Matrix weight = Matrix.of(weights, stage.offset, taps());
        Matrix patches = stage.scratch(0, taps() + 1, run());
        Arrays.fill(stage.dx, 0);
        for (int row = 0; row < in.height(); row++) {
            Kernels.multiply(weight.transposed(), line(stage.dy, row), patches, taps(), filters, run());
            overlaps(row, (image, patch, length) -> Kernels.add(patches.data(), patch, stage.dx, image, length));
        }
    }

    @Override
    public void gradient(Stage stage, float[] gradient) {
        Matrix byFilter = gradients(stage, 1).transposed();
        byFilter.copyTo(Matrix.of(gradient, stage.offset, taps()), filters, taps());
        System.arraycopy(byFilter.data(), taps() * byFilter.columnStep(), gradient, bias(stage), filters);
    }

    @Override
    public void squaredNorms(Stage stage, double[] norms) {
        Matrix gradients = gradients(stage, BATCH);
        int size = (taps() + 1) * gradients.rowStep();
        for (int i = 0; i < BATCH * size; i++) {
            norms[i / size] += (double) gradients.data()[i] * gradients.data()[i];
        }
    }

    /**
     * The gradients of the whole batch (one group) or of each example (as many groups), one under the other. Each has a
     * column for a filter, and a row for each tap and then for the bias.
     */
    private Matrix gradients(Stage stage, int groups) {
        int width = Kernels.padded(filters);
        int rows = taps() + 1;
        Matrix byPixel = stage.scratch(1, run(), width);
        Matrix product = stage.scratch(2, rows, width);
        Matrix sums = stage.scratch(3, groups * rows, width);
        Arrays.fill(sums.data(), 0, groups * rows * width, 0);
        for (int row = 0; row < in.height(); row++) {
            float[] patches = patches(stage, row).data();
            line(stage.dy, row).copyTo(byPixel.transposed(), filters, run());
            for (int group = 0; group < groups; group++) {
                Kernels.multiply(
                        new Matrix(patches, group, run(), groups),
                        Matrix.of(byPixel.data(), group * width, groups * width),
                        product,
                        rows,
                        run() / groups,
                        width);
                Kernels.add(product.data(), 0, sums.data(), group * rows * width, rows * width);
            }
        }
        return sums;
    }

    /** What each tap sees along one output row, and below that a row of ones for the bias. */
    private Matrix patches(Stage stage, int row) {
        Matrix patches = stage.scratch(0, taps() + 1, run());
        Arrays.fill(patches.data(), 0, taps() * run(), 0);
        Arrays.fill(patches.data(), taps() * run(), patches.data().length, 1);
        overlaps(row, (image, patch, length) -> System.arraycopy(stage.x, image, patches.data(), patch, length));
        return patches;
    }

    private interface Overlap {
        void accept(int image, int patch, int length);
    }

    /** Visits, for each tap, the part of one output row at which it lies inside the image. */
    private void overlaps(int row, Overlap visit) {
        for (int tap = 0; tap < taps(); tap++) {
            int source = row + tap / side % side - side / 2;
            int shift = tap % side - side / 2;
            if (source >= 0 && source < in.height() && Math.abs(shift) < in.width()) {
                visit.accept(
                        in.at(tap / (side * side), source, Math.max(shift, 0)),
                        tap * run() + Math.max(-shift, 0) * BATCH,
                        run() - Math.abs(shift) * BATCH);
            }
        }
    }

    /** One row of every output channel. */
    private Matrix line(float[] values, int row) {
        return Matrix.of(values, row * run(), in.height() * run());
    }

    private int taps() {
        return in.channels() * side * side;
    }

    private int run() {
        return in.width() * BATCH;
    }

    private int bias(Stage stage) {
        return stage.offset + filters * taps();
    }
}
