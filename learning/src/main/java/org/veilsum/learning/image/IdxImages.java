package org.veilsum.learning.image;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.veilsum.learning.BadInput;
import org.veilsum.learning.table.Findings;
import org.veilsum.learning.table.Table;

/** Images of unsigned bytes in the IDX format of MNIST, plain or gzipped, with their labels in a file beside them. */
final class IdxImages extends Images {
    /** The low byte of a file's first word is its number of dimensions, and the next is the type of its values. */
    private static final int UNSIGNED_BYTES = 0x800;

    private static final int BUFFER = 1 << 16;

    private final int count;
    private final int dimensions;
    private final ImageShape shape;

    private IdxImages(Path file, int dimensions, DataInputStream header) throws IOException {
        super(file);
        this.dimensions = dimensions;
        this.count = header.readInt();
        int height = header.readInt();
        int width = header.readInt();
        int channels = dimensions == 4 ? header.readInt() : 1;
        if (count < 0
                || Math.min(width, height) < 1
                || Math.max(width, height) > ImageShape.MAX_SIDE
                || (channels != 1 && channels != 3)) {
            throw new BadInput(file + ": the IDX header must give images of 1 to " + ImageShape.MAX_SIDE
                    + " pixels a side with 1 or 3 channels, but gives " + count + " of "
                    + new ImageShape(width, height, channels) + ".");
        }
        this.shape = new ImageShape(width, height, channels);
        Table.checkFits(file, count, shape.size());
    }

    static Optional<IdxImages> open(Path file) throws IOException {
        // Looking into a pipe would take its first bytes from the table reader.
        if (!Files.isRegularFile(file) || Files.size(file) < Integer.BYTES) {
            return Optional.empty();
        }
        try (DataInputStream in = stream(file)) {
            int magic = in.readInt();
            if (magic == UNSIGNED_BYTES + 3 || magic == UNSIGNED_BYTES + 4) {
                return Optional.of(new IdxImages(file, magic - UNSIGNED_BYTES, in));
            }
            if (magic >= UNSIGNED_BYTES && magic < 2 * UNSIGNED_BYTES && (magic & 0xff) <= 4) {
                throw new BadInput(file + " is an IDX file, but not one of 8-bit images. Give the images file;"
                        + " its labels are found beside it.");
            }
            return Optional.empty();
        } catch (EOFException | ZipException e) {
            throw damaged(file, e);
        }
    }

    private static DataInputStream stream(Path file) throws IOException {
        InputStream in = new BufferedInputStream(Files.newInputStream(file), BUFFER);
        try {
            in.mark(2);
            boolean gzip = (in.read() | in.read() << 8) == GZIPInputStream.GZIP_MAGIC;
            in.reset();
            return new DataInputStream(gzip ? new BufferedInputStream(new GZIPInputStream(in, BUFFER), BUFFER) : in);
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    private static BadInput damaged(Path file, IOException cause) {
        return new BadInput(file + " is damaged or ends early.", cause);
    }

    /** Reading to the end also makes gzip verify its checksum. */
    private static void expectEnd(Path file, InputStream in) throws IOException {
        if (in.read() >= 0) {
            throw new BadInput(file + " holds more than its IDX header says.");
        }
    }

    @Override
    public ImageShape shape() {
        return shape;
    }

    @Override
    int count() {
        return count;
    }

    @Override
    public List<String> classes() {
        Path file = labelsFile();
        try (DataInputStream in = stream(file)) {
            if (in.readInt() != UNSIGNED_BYTES + 1 || in.readInt() != count) {
                throw new BadInput(file + " is not an IDX file with one label for each of the " + count + " images.");
            }
            List<String> classes = new ArrayList<>();
            while (classes.size() < count) {
                classes.add(Integer.toString(in.readUnsignedByte()));
            }
            expectEnd(file, in);
            return classes;
        } catch (EOFException | ZipException e) {
            throw damaged(file, e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path labelsFile() {
        String name = String.valueOf(source.getFileName())
                .replaceFirst("\\.gz$", "")
                .replace("image", "label")
                .replaceFirst("idx[34]", "idx1");
        return Stream.of(name, name + ".gz")
                .map(source::resolveSibling)
                .filter(file -> !file.equals(source) && Files.isRegularFile(file))
                .findFirst()
                .orElseThrow(() -> new BadInput(source + " has no labels file beside it. Name the two as in"
                        + " train-images-idx3-ubyte and train-labels-idx1-ubyte, with or without .gz."));
    }

    @Override
    byte[][] pixels(ImageShape wanted, Findings findings) throws IOException {
        if (!wanted.equals(shape)) {
            throw new BadInput(source + " has images of " + shape + ", but the study's are " + wanted + ".");
        }
        try (DataInputStream in = stream(source)) {
            in.skipNBytes((1L + dimensions) * Integer.BYTES);
            // The list grows with what the file really holds, whatever its header claims.
            List<byte[]> images = new ArrayList<>();
            byte[] stored = new byte[shape.size()];
            int channels = shape.channels();
            int plane = stored.length / channels;
            while (images.size() < count) {
                in.readFully(stored);
                byte[] image = new byte[stored.length];
                for (int channel = 0; channel < channels; channel++) {
                    for (int pixel = 0; pixel < plane; pixel++) {
                        image[channel * plane + pixel] = stored[pixel * channels + channel];
                    }
                }
                images.add(image);
            }
            expectEnd(source, in);
            return images.toArray(byte[][]::new);
        } catch (EOFException | ZipException e) {
            throw damaged(source, e);
        }
    }
}
