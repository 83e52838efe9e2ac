package org.veilsum.learning.image;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.veilsum.learning.table.Categories;
import org.veilsum.learning.table.Column;
import org.veilsum.learning.table.Findings;
import org.veilsum.learning.table.Table;

/** A set of images, each perhaps with a class: an IDX file, a folder of pictures or a single picture. */
public abstract sealed class Images permits IdxImages, PictureFolder {
    /** So many images are turned into columns at a time, which keeps the writes within the cache. */
    private static final int BLOCK = 64;

    final Path source;

    Images(Path source) {
        this.source = source;
    }

    /** The images at a path, or nothing when it is some other kind of file. */
    public static Optional<Images> at(Path source) {
        try {
            if (Files.isDirectory(source) || PictureFolder.isPicture(source)) {
                return Optional.of(new PictureFolder(source));
            }
            return IdxImages.open(source).map(Images.class::cast);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The shape that suits these images. */
    public abstract ImageShape shape();

    /** Each image's class as its source names it, or empty text where it has none. */
    public abstract List<String> classes();

    abstract int count();

    /** Each image's pixels, in the order of {@link ImageShape}. */
    abstract byte[][] pixels(ImageShape shape, Findings findings) throws IOException;

    /** One row for each image: its pixels, then its class if a label is asked for. */
    public Table read(ImageShape shape, Optional<Column.Categorical> label, Findings findings) {
        Table.checkFits(source, count(), shape.size());
        List<Column> columns = new ArrayList<>(shape.columns());
        label.ifPresent(columns::add);
        double[][] values = new double[columns.size()][];
        label.ifPresent(column -> values[shape.size()] = labels(column, findings));
        try {
            transpose(pixels(shape, findings), values, shape.size());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Table(columns, values, IntStream.rangeClosed(1, count()).toArray());
    }

    private static void transpose(byte[][] images, double[][] values, int size) {
        Arrays.setAll(values, column -> column < size ? new double[images.length] : values[column]);
        for (int first = 0; first < images.length; first += BLOCK) {
            int end = Math.min(images.length, first + BLOCK);
            for (int pixel = 0; pixel < size; pixel++) {
                for (int image = first; image < end; image++) {
                    values[pixel][image] = images[image][pixel] & 0xff;
                }
            }
        }
    }

    private double[] labels(Column.Categorical label, Findings findings) {
        Categories categories = new Categories(label.categories());
        Map<String, Integer> indices = new HashMap<>(Map.of("", Categories.UNLISTED));
        return classes().stream()
                .mapToInt(text -> indices.computeIfAbsent(text, _ -> {
                    int index = categories.indexOf(text);
                    if (index == Categories.UNLISTED) {
                        findings.problem("the class " + categories.complaint(text));
                    }
                    return index;
                }))
                .mapToDouble(index -> index == Categories.UNLISTED ? Double.NaN : index)
                .toArray();
    }
}
