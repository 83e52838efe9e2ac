package org.veilsum.learning.image;

import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;
import org.veilsum.learning.BadInput;

/** One decoded picture, and its pixels at a study's size. */
final class Picture {
    private static final long MAX_PIXELS = 64_000_000;

    /** ITU-R BT.601's weights of red, green and blue in grey. */
    private static final double[] LUMA = {0.299, 0.587, 0.114};

    private final BufferedImage image;

    private Picture(BufferedImage image) {
        this.image = image;
    }

    static Picture read(Path file) {
        try (ImageInputStream in = new FileImageInputStream(file.toFile())) {
            Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
            if (!readers.hasNext()) {
                throw new BadInput(file + " is not a PNG or JPEG picture.");
            }
            return new Picture(decode(file, readers.next(), in));
        } catch (BadInput e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // Decoders report damage with whatever exception they happen to meet.
            throw new BadInput(file + " cannot be read as a picture: " + e.getMessage(), e);
        }
    }

    private static BufferedImage decode(Path file, ImageReader reader, ImageInputStream in) throws IOException {
        try {
            reader.setInput(in, true, true);
            if ((long) reader.getWidth(0) * reader.getHeight(0) > MAX_PIXELS) {
                throw new BadInput(file + " has more than " + MAX_PIXELS / 1_000_000 + " million pixels.");
            }
            // The JPEG decoder only warns of a file that is cut short, and paints the rest grey.
            boolean[] cut = {false};
            reader.addIIOReadWarningListener((_, warning) -> cut[0] |= warning.contains("Truncated"));
            BufferedImage image = reader.read(0);
            if (cut[0]) {
                throw new BadInput(file + " ends early.");
            }
            return image;
        } finally {
            reader.dispose();
        }
    }

    boolean hasSize(ImageShape shape) {
        return image.getWidth() == shape.width() && image.getHeight() == shape.height();
    }

    /** The picture's own size, with one channel if all of it is grey, however it was stored. */
    ImageShape shape() {
        double[][] line = new double[3][image.getWidth()];
        boolean grey = true;
        for (int y = 0; y < image.getHeight() && grey; y++) {
            readLine(y, line);
            grey = Arrays.equals(line[0], line[1]) && Arrays.equals(line[1], line[2]);
        }
        return new ImageShape(image.getWidth(), image.getHeight(), grey ? 1 : 3);
    }

    /** The picture stretched to a shape: each new pixel is the mean of the old ones that it covers. */
    byte[] pixels(ImageShape shape) {
        byte[] pixels = new byte[shape.size()];
        double[][] line = new double[3][image.getWidth()];
        for (int y = 0; y < shape.height(); y++) {
            double[][] means = new double[3][shape.width()];
            int top = edge(y, shape.height(), image.getHeight());
            int bottom = Math.max(top + 1, edge(y + 1, shape.height(), image.getHeight()));
            for (int sourceY = top; sourceY < bottom; sourceY++) {
                readLine(sourceY, line);
                for (int colour = 0; colour < 3; colour++) {
                    addLine(line[colour], means[colour], bottom - top);
                }
            }
            for (int channel = 0; channel < shape.channels(); channel++) {
                for (int x = 0; x < shape.width(); x++) {
                    double value = shape.channels() == 3
                            ? means[channel][x]
                            : LUMA[0] * means[0][x] + LUMA[1] * means[1][x] + LUMA[2] * means[2][x];
                    pixels[(channel * shape.height() + y) * shape.width() + x] = (byte) Math.round(value);
                }
            }
        }
        return pixels;
    }

    private static void addLine(double[] line, double[] means, int lines) {
        for (int x = 0; x < means.length; x++) {
            int left = edge(x, means.length, line.length);
            int right = Math.max(left + 1, edge(x + 1, means.length, line.length));
            double sum = 0;
            for (int sourceX = left; sourceX < right; sourceX++) {
                sum += line[sourceX];
            }
            means[x] += sum / (right - left) / lines;
        }
    }

    private static int edge(int position, int newSide, int oldSide) {
        return (int) ((long) position * oldSide / newSide);
    }

    /** One line's red, green and blue from 0 to 255. Transparency is ignored. */
    private void readLine(int y, double[][] line) {
        int width = image.getWidth();
        ColorModel model = image.getColorModel();
        if (model.getColorSpace().getType() == ColorSpace.TYPE_GRAY) {
            // getRGB would take stored greys for linear light and brighten them.
            double scale = 255.0 / ((1 << model.getComponentSize(0)) - 1);
            int[] greys = image.getRaster().getSamples(0, y, width, 1, 0, new int[width]);
            for (int x = 0; x < width; x++) {
                line[0][x] = line[1][x] = line[2][x] = greys[x] * scale;
            }
            return;
        }
        int[] colours = image.getRGB(0, y, width, 1, new int[width], 0, width);
        for (int x = 0; x < width; x++) {
            line[0][x] = (colours[x] >> 16) & 0xff;
            line[1][x] = (colours[x] >> 8) & 0xff;
            line[2][x] = colours[x] & 0xff;
        }
    }
}
