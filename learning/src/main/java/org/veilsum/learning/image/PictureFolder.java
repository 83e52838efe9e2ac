package org.veilsum.learning.image;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.veilsum.learning.BadInput;
import org.veilsum.learning.table.Findings;
import org.veilsum.learning.table.Spelling;

/** PNG and JPEG files in the order of their paths. The sub-folder that one lies under is its class. */
final class PictureFolder extends Images {
    private static final int MAX_DEPTH = 8;

    /** A drafted study shrinks larger pictures to this side: a small network gains little from more. */
    private static final int DRAFT_SIDE = 64;

    private static final int DRAFT_SAMPLE = 16;

    private final List<Path> pictures;
    private final int others;

    PictureFolder(Path folder) throws IOException {
        super(folder);
        List<Path> files;
        try (Stream<Path> tree = Files.walk(folder, MAX_DEPTH, FileVisitOption.FOLLOW_LINKS)) {
            files = tree.filter(file -> Files.isRegularFile(file) && !isHidden(folder.relativize(file)))
                    .sorted(Comparator.comparing(Path::toString))
                    .toList();
        }
        pictures = files.stream().filter(PictureFolder::isPicture).toList();
        others = files.size() - pictures.size();
        if (pictures.isEmpty()) {
            throw new BadInput(
                    folder + " is a folder with no PNG or JPEG files. For a table or IDX images, name the file.");
        }
    }

    static boolean isPicture(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        return name.endsWith(".png") || name.endsWith(".jpg") || name.endsWith(".jpeg");
    }

    /** macOS leaves a ._name.png beside each picture, and notebooks leave copies in dot folders. */
    private static boolean isHidden(Path relative) {
        for (Path part : relative) {
            if (part.toString().startsWith(".")) {
                return true;
            }
        }
        return false;
    }

    @Override
    public ImageShape shape() {
        int count = Math.min(DRAFT_SAMPLE, count());
        List<ImageShape> sample = IntStream.range(0, count)
                .mapToObj(i -> Picture.read(pictures.get((int) ((long) i * count() / count)))
                        .shape())
                .toList();
        ImageShape first = sample.getFirst();
        double scale = Math.min(1, (double) DRAFT_SIDE / Math.max(first.width(), first.height()));
        return new ImageShape(
                (int) Math.max(1, Math.round(first.width() * scale)),
                (int) Math.max(1, Math.round(first.height() * scale)),
                sample.stream().anyMatch(shape -> shape.channels() == 3) ? 3 : 1);
    }

    @Override
    public List<String> classes() {
        return pictures.stream()
                .map(source::relativize)
                .map(path ->
                        path.getNameCount() > 1 ? Spelling.tidy(path.getName(0).toString()) : "")
                .toList();
    }

    @Override
    int count() {
        return pictures.size();
    }

    @Override
    byte[][] pixels(ImageShape shape, Findings findings) {
        byte[][] images = new byte[count()][];
        boolean[] resized = new boolean[count()];
        SortedMap<Integer, String> faults = new ConcurrentSkipListMap<>();
        IntStream.range(0, count()).parallel().forEach(i -> {
            try {
                Picture picture = Picture.read(pictures.get(i));
                resized[i] = !picture.hasSize(shape);
                images[i] = picture.pixels(shape);
            } catch (BadInput e) {
                faults.put(i, String.valueOf(e.getMessage()));
                images[i] = new byte[shape.size()];
            }
        });
        faults.values().forEach(findings::problem);
        long resizedCount = IntStream.range(0, count()).filter(i -> resized[i]).count();
        if (resizedCount > 0) {
            findings.note("Pictures resized to " + shape + ": " + resizedCount + ".");
        }
        if (others > 0) {
            findings.note("Files passed over as neither PNG nor JPEG: " + others + ".");
        }
        return images;
    }
}
