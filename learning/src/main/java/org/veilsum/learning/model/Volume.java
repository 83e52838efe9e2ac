package org.veilsum.learning.model;

/** The shape of an image or feature map, stored channel by channel and then row by row. */
public record Volume(int channels, int height, int width) {
    public int size() {
        return channels * height * width;
    }

    /** Where a pixel's batch starts. */
    int at(int channel, int row, int column) {
        return ((channel * height + row) * width + column) * Kernels.BATCH;
    }
}
