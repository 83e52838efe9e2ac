package org.veilsum.learning.model;

import java.util.Random;

/**
 * Moves each training image by a few pixels at random, which keeps a cnn from learning a small site's images by heart.
 * The edge is repeated into the gap. Other models' rows, and images of under 24 pixels a side, stay as they are.
 */
public final class Jitter {
    private static final int PIXELS_PER_SHIFT = 24;

    private Jitter() {}

    /** The given rows, in that order. */
    public static Examples batch(Network network, Examples examples, int[] rows, Random random) {
        float[][] inputs = new float[rows.length][];
        float[] targets = new float[rows.length];
        for (int b = 0; b < rows.length; b++) {
            float[] row = examples.inputs()[rows[b]];
            inputs[b] = network.layers().getFirst() instanceof Convolution first ? moved(row, first.in(), random) : row;
            targets[b] = examples.targets()[rows[b]];
        }
        return new Examples(inputs, targets);
    }

    private static float[] moved(float[] image, Volume shape, Random random) {
        int down = shift(shape.height(), random);
        int across = shift(shape.width(), random);
        float[] moved = new float[image.length];
        for (int line = 0; line < shape.channels() * shape.height(); line++) {
            int row = line % shape.height();
            int source = (line - row + Math.clamp(row + down, 0, shape.height() - 1)) * shape.width();
            for (int column = 0; column < shape.width(); column++) {
                moved[line * shape.width() + column] =
                        image[source + Math.clamp(column + across, 0, shape.width() - 1)];
            }
        }
        return moved;
    }

    private static int shift(int side, Random random) {
        int reach = side / PIXELS_PER_SHIFT;
        return random.nextInt(2 * reach + 1) - reach;
    }
}
