package org.veilsum.study;

import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.veilsum.learning.BadInput;
import org.veilsum.learning.features.Encoding;
import org.veilsum.learning.features.Term;
import org.veilsum.learning.table.Table;
import org.veilsum.protocol.Abort;
import org.veilsum.study.file.Rows;

/**
 * One mean and scale for all pixels, which keeps a picture a picture. They come from the data, since a table's pixels may
 * run to 1 or 16 as well as to 255, and a scan may use little of its range.
 */
final class PixelScale {
    private PixelScale() {}

    static Encoding agree(int pixels, Pool pool, Supplier<Rows> rows) throws Abort {
        double[] totals = pool.totals("pixel sums", 3, () -> totals(rows.get().features()));
        double mean = totals[1] / totals[0];
        double variance = totals[2] / totals[0] - mean * mean;
        if (!(variance > 1e-12 * mean * mean)) {
            throw new BadInput("every pixel of every training image is the same, so there is nothing to predict from");
        }
        // Neighbouring pixels move together, so their sum is wide unless each is narrower than a table's column.
        double scale = 2 * Math.sqrt(variance);
        return new Encoding(IntStream.range(0, pixels)
                .mapToObj(pixel -> Term.number(pixel, mean, scale))
                .toList());
    }

    /** The count, sum and sum of squares. */
    private static double[] totals(Table images) {
        double count = 0;
        double sum = 0;
        double squares = 0;
        for (int pixel = 0; pixel < images.columns().size(); pixel++) {
            for (double value : images.values(pixel)) {
                if (!Double.isNaN(value)) {
                    count++;
                    sum += value;
                    squares += value * value;
                }
            }
        }
        return new double[] {count, sum, squares};
    }
}
