package org.veilsum.app.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.veilsum.app.study.Workbench.every;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** MNIST's 10,000 test images at ten sites, with every fifth held out. */
@Tag("full")
class MnistTest {
    private static final int PIXELS = 28 * 28;
    private static final List<Integer> ALL = IntStream.range(0, 10_000).boxed().toList();
    private static final List<Integer> TRAIN =
            ALL.stream().filter(i -> i % 5 > 0).toList();

    private Workbench bench;
    private byte[] images;
    private byte[] labels;

    private static byte[] content(String name, int header) throws IOException {
        Path file = Path.of(System.getProperty("veilsum.data"), "mnist", name);
        try (var in = new GZIPInputStream(Files.newInputStream(file))) {
            in.skipNBytes(header);
            return in.readAllBytes();
        }
    }

    @BeforeEach
    void read(@TempDir Path folder) throws IOException {
        images = content("t10k-images-idx3-ubyte.gz", 16);
        labels = content("t10k-labels-idx1-ubyte.gz", 8);
        bench = new Workbench(folder);
        bench.study("""
                task: multiclass
                label: digit
                columns: {digit: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]}
                image: {width: 28, height: 28}""");
    }

    private void deal(IntFunction<List<Integer>> training) {
        for (int site = 0; site < 10; site++) {
            bench.site(
                    "s" + site,
                    idx("train" + site, training.apply(site)),
                    idx("test" + site, every(50, 5 * site, ALL)));
        }
    }

    private String idx(String name, List<Integer> chosen) {
        var pixels = ByteBuffer.allocate(16 + chosen.size() * PIXELS);
        var digits = ByteBuffer.allocate(8 + chosen.size());
        pixels.putInt(0x803).putInt(chosen.size()).putInt(28).putInt(28);
        digits.putInt(0x801).putInt(chosen.size());
        for (int image : chosen) {
            pixels.put(images, image * PIXELS, PIXELS);
            digits.put(labels[image]);
        }
        bench.write(name + "-labels-idx1-ubyte", digits.array());
        return bench.write(name + "-images-idx3-ubyte", pixels.array());
    }

    private List<Integer> showing(int digit) {
        return TRAIN.stream().filter(image -> labels[image] == digit).toList();
    }

    @Test
    void aCnnReachesNinetySevenPerCent() throws IOException {
        deal(site -> every(10, site, TRAIN));
        assertThat(bench.accuracy("model.type=cnn")).isGreaterThanOrEqualTo(0.97);
    }

    @Test
    void withTwoClassesASiteScaffoldBeatsFedAvg() throws IOException {
        deal(site -> Stream.concat(every(2, 0, showing(site)).stream(), every(2, 1, showing((site + 1) % 10)).stream())
                .toList());
        double fedAvg = bench.accuracy("training.algorithm=fedavg");
        assertThat(bench.accuracy("training.algorithm=scaffold")).isGreaterThan(fedAvg);
    }
}
