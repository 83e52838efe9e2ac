package org.veilsum.learning.image;

import java.util.ArrayList;
import java.util.List;
import org.veilsum.learning.table.Column;

/**
 * The size of a study's images. As a row, an image is one number from 0 to 255 for each pixel of each channel, at
 * column {@code (channel * height + y) * width + x}.
 */
public record ImageShape(int width, int height, int channels) {
    /** The longest side, in pixels, that a study may ask for. */
    public static final int MAX_SIDE = 512;

    /** How many columns an image takes. */
    public int size() {
        return width * height * channels;
    }

    public List<Column> columns() {
        List<Column> columns = new ArrayList<>(size());
        for (int i = 0; i < size(); i++) {
            columns.add(new Column.Numeric("pixel" + i));
        }
        return columns;
    }

    @Override
    public String toString() {
        return width + " x " + height + " x " + channels;
    }
}
