package org.veilsum.learning.model;

import static org.veilsum.learning.model.Kernels.BATCH;

/** The largest of each 2 by 2 square. An odd last row or column is left out. */
public record MaxPool(Volume in) implements Layer {
    public Volume out() {
        return new Volume(in.channels(), in.height() / 2, in.width() / 2);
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
    public void forward(Stage stage, float[] weights) {
        Volume out = out();
        for (int pixel = 0; pixel < out.size(); pixel++) {
            int corner = corner(out, pixel);
            System.arraycopy(stage.x, corner, stage.y, pixel * BATCH, BATCH);
            for (int i = 1; i < 4; i++) {
                Kernels.max(stage.x, corner + in.at(0, i / 2, i % 2), stage.y, pixel * BATCH);
            }
        }
    }

    /** Only the first of equal winners gets the gradient; a flat background makes such ties common. */
    @Override
    public void backward(Stage stage, float[] weights) {
        Volume out = out();
        float[] pending = new float[BATCH];
        for (int pixel = 0; pixel < out.size(); pixel++) {
            int corner = corner(out, pixel);
            System.arraycopy(stage.dy, pixel * BATCH, pending, 0, BATCH);
            for (int i = 0; i < 4; i++) {
                Kernels.route(stage.x, stage.dx, corner + in.at(0, i / 2, i % 2), stage.y, pixel * BATCH, pending);
            }
        }
    }

    private int corner(Volume out, int pixel) {
        int line = pixel / out.width();
        return in.at(line / out.height(), line % out.height() * 2, pixel % out.width() * 2);
    }
}
