package org.veilsum.learning.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilsum.learning.BadInput;
import org.veilsum.learning.table.Column;
import org.veilsum.learning.table.Findings;
import org.veilsum.learning.table.Table;

class ImagesTest {
    @TempDir
    Path folder;

    private static Table read(Path source, ImageShape shape, String... classes) {
        Findings findings = new Findings(source);
        Table table = Images.at(source)
                .orElseThrow()
                .read(
                        shape,
                        Optional.of(new Column.Categorical("y", List.of(classes)))
                                .filter(_ -> classes.length > 0),
                        findings);
        findings.throwIfAny();
        return table;
    }

    private static double[] row(Table table, int row) {
        return IntStream.range(0, table.columns().size())
                .mapToDouble(column -> table.values(column)[row])
                .toArray();
    }

    private Path idx(String name, int[] dimensions, int... values) throws IOException {
        Path file = folder.resolve(name);
        OutputStream plain = Files.newOutputStream(file);
        try (DataOutputStream out = new DataOutputStream(name.endsWith(".gz") ? new GZIPOutputStream(plain) : plain)) {
            out.writeInt(0x800 + dimensions.length);
            for (int size : dimensions) {
                out.writeInt(size);
            }
            for (int value : values) {
                out.write(value);
            }
        }
        return file;
    }

    private Path picture(String name, int type, int width, int... samples) throws IOException {
        int bands = type == BufferedImage.TYPE_INT_RGB ? 3 : 1;
        BufferedImage image = new BufferedImage(width, samples.length / width / bands, type);
        image.getRaster().setPixels(0, 0, width, image.getHeight(), samples);
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        ImageIO.write(image, name.endsWith("png") ? "png" : "jpeg", file.toFile());
        return file;
    }

    @Test
    void idxImagesFindTheirLabels() throws IOException {
        Path images = idx("a-images-idx3-ubyte.gz", new int[] {2, 1, 3}, 1, 2, 3, 253, 254, 255);
        ImageShape shape = new ImageShape(3, 1, 1);
        assertThat(read(images, shape).rows()).isEqualTo(2);
        assertThatThrownBy(() -> read(images, shape, "3", "7")).hasMessageContaining("no labels file");
        idx("a-labels-idx1-ubyte", new int[] {2}, 7, 3);
        assertThat(row(read(images, shape, "3", "7"), 1)).containsExactly(253, 254, 255, 0);
        assertThatThrownBy(() -> read(images, shape, "3", "4")).hasMessageContaining("'7' is not one of");
        assertThatThrownBy(() -> read(images, new ImageShape(1, 3, 1))).hasMessageContaining("3 x 1 x 1");
    }

    @Test
    void coloursComeOnePlaneAfterAnother() throws IOException {
        ImageShape shape = new ImageShape(2, 1, 3);
        for (Path source : List.of(
                idx("images", new int[] {1, 1, 2, 3}, 1, 2, 3, 4, 5, 6),
                picture("one.png", BufferedImage.TYPE_INT_RGB, 2, 1, 2, 3, 4, 5, 6))) {
            assertThat(Images.at(source).orElseThrow().shape()).isEqualTo(shape);
            assertThat(row(read(source, shape), 0)).containsExactly(1, 4, 2, 5, 3, 6);
        }
    }

    @Test
    void headersThatPromiseTooMuchAreRefused() throws IOException {
        ImageShape shape = new ImageShape(28, 28, 1);
        assertThatThrownBy(() -> read(idx("a", new int[] {Integer.MAX_VALUE, 28, 28}), shape))
                .hasMessageContaining("too large");
        assertThatThrownBy(() -> read(idx("b", new int[] {1, 1 << 20, -1}), shape))
                .hasMessageContaining("pixels a side");
        assertThatThrownBy(() -> read(idx("c.gz", new int[] {5, 28, 28}, 1, 2), shape))
                .hasMessageContaining("ends early");
        Path huge = picture("huge.png", BufferedImage.TYPE_BYTE_GRAY, 1, 0);
        Files.write(
                huge,
                ByteBuffer.wrap(Files.readAllBytes(huge))
                        .putInt(16, 40_000)
                        .putInt(20, 40_000)
                        .array());
        assertThatThrownBy(() -> read(huge, shape)).isInstanceOf(BadInput.class).hasMessageContaining("million pixels");
    }

    @Test
    void subFoldersAreClassesAndGreysKeepTheirValues() throws IOException {
        picture("Sick/a.png", BufferedImage.TYPE_BYTE_GRAY, 2, 10, 128);
        picture("Sick/visit 2/b.png", BufferedImage.TYPE_USHORT_GRAY, 2, 0, 128 * 257);
        picture("healthy/c.png", BufferedImage.TYPE_BYTE_GRAY, 4, 0, 20, 100, 100, 0, 20, 200, 200);
        picture("healthy/d.JPG", BufferedImage.TYPE_INT_RGB, 1, 128, 128, 128);
        picture("loose.png", BufferedImage.TYPE_BYTE_GRAY, 2, 1, 2);
        Files.writeString(folder.resolve("healthy/._c.png"), "not a picture");
        Table table = read(folder, new ImageShape(2, 1, 1), "healthy", "sick");
        assertThat(row(table, 0)).containsExactly(10, 128, 1);
        assertThat(row(table, 1)).containsExactly(0, 128, 1);
        assertThat(row(table, 2)).containsExactly(10, 150, 0);
        assertThat(row(table, 3)).containsExactly(128, 128, 0);
        assertThat(row(table, 4)).containsExactly(1, 2, Double.NaN);
    }

    @Test
    void eachDamagedPictureIsNamed() throws IOException {
        Path cut = picture(
                "a/cut.jpg",
                BufferedImage.TYPE_BYTE_GRAY,
                64,
                IntStream.range(0, 4096).map(i -> i * i % 251).toArray());
        Files.write(cut, Arrays.copyOf(Files.readAllBytes(cut), 600));
        Files.writeString(folder.resolve("a/text.png"), "text");
        assertThatThrownBy(() -> read(folder, new ImageShape(2, 2, 1))).hasMessageContainingAll("cut.jpg", "text.png");
    }
}
