package org.veilsum.learning.model;

/** One layer's working memory: a batch of inputs and outputs, and the loss's gradient with respect to each. */
public final class Stage {
    /** Where the layer's weight starts in the flat array. */
    final int offset;

    final float[] x;
    final float[] dx;
    final float[] y;
    final float[] dy;
    private final float[][] scratch = {{}, {}, {}, {}};

    Stage(int offset, float[] x, float[] dx, int outputs) {
        this.offset = offset;
        this.x = x;
        this.dx = dx;
        this.y = new float[outputs * Kernels.BATCH];
        this.dy = new float[y.length];
    }

    /** A matrix that keeps its memory between batches. */
    Matrix scratch(int slot, int rows, int width) {
        if (scratch[slot].length < rows * width) {
            scratch[slot] = new float[rows * width];
        }
        return Matrix.of(scratch[slot], 0, width);
    }
}
