package org.veilsum.app.local;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsum.app.Main;
import org.veilsum.learning.AtomicFile;
import org.veilsum.learning.tensor.Safetensors;
import org.veilsum.learning.tensor.Tensor;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class SumCommandsTest {
    @TempDir
    Path folder;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    private int run(String... args) {
        return Main.run(new PrintWriter(out), new PrintWriter(err), args);
    }

    private int average(String options, float[]... sites) throws IOException {
        List<String> args = new ArrayList<>(List.of(("average " + options).split(" ", -1)));
        args.addAll(List.of("--out", folder.resolve("mean").toString()));
        for (int i = 0; i < sites.length; i++) {
            Path file = folder.resolve("in" + (i + 1));
            AtomicFile.write(
                    file,
                    new Safetensors(List.of(Tensor.of("w", List.of(sites[i].length), sites[i], 0)), Map.of())::write);
            args.add(file.toString());
        }
        return run(args.toArray(String[]::new));
    }

    private float[] mean() throws IOException {
        return Safetensors.read(folder.resolve("mean")).tensors().getFirst().floats();
    }

    private static float[][] each(float... values) {
        return IntStream.range(0, values.length)
                .mapToObj(i -> new float[] {values[i]})
                .toArray(float[][]::new);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1,1,2", "0.25,0.25,0.5", "1e30,1e30,2e30"})
    void weighsTheSites(String weights) throws IOException {
        assertThat(average("--weights " + weights, each(4, 8, 1000)))
                .as(err.toString())
                .isZero();
        assertThat(mean()).containsExactly(503);
    }

    @Test
    void leavesOutDroppedSites() throws IOException {
        assertThat(average("--drop 2 --json", each(1, 1e30f, 2, 6)))
                .as(err.toString())
                .isZero();
        assertThat(mean()).containsExactly(3);
        assertThat(new JsonMapper().readTree(out.toString()).get("sites")).hasToString("[1,3,4]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --drop 1,2 | 3 | cannot go on without site 1 (in1), site 2 (in2)
            --drop 5 | 2 | numbered from 1 to 4
            --weights 1,2 | 2 | 2 values for 4 files
            --weights 0,0,0,0 | 2 | zero for every site
            --weights 1,-1,1,1 | 2 | must not be negative
            --threshold 2 | 2 | must be a majority
            --protocol lattice | 2 | there is no protocol
            """)
    void saysWhyItCannotAverage(String options, int status, String words) throws IOException {
        assertThat(average(options, each(1, 2, 3, 4))).isEqualTo(status);
        assertThat(err.toString()).contains(words);
        assertThat(folder.resolve("mean")).doesNotExist();
    }

    @Test
    void namesTheSiteAndTensorOfANan() throws IOException {
        assertThat(average("--drop 4", each(1, Float.NaN, 3, 4, 5))).isEqualTo(2);
        assertThat(err.toString()).contains("site 2 (in2): tensor 'w' holds NaN");
    }

    @Test
    void namesAShapeThatDiffers() throws IOException {
        assertThat(average("--json", new float[2], new float[2], new float[3])).isEqualTo(2);
        assertThat(err.toString()).contains("tensor 'w' is F32[2]", "F32[3]");
    }

    @Test
    void twoSitesMustAskForIt() throws IOException {
        assertThat(average("--json", each(1, 2))).isEqualTo(2);
        assertThat(average("--min-sites 2", each(1, 2))).isZero();
        assertThat(mean()).containsExactly(1.5f);
    }

    @Test
    void benchComparesTheSumAndCountsEveryMessage() {
        assertThat(run(
                        "bench",
                        "--protocol",
                        "plain",
                        "--sites",
                        "4",
                        "--absent",
                        "1",
                        "--parameters",
                        "20000",
                        "--seconds",
                        "0",
                        "--json"))
                .as(err.toString())
                .isZero();
        JsonNode report = new JsonMapper().readTree(out.toString());
        assertThat(report.get("exact").asBoolean()).isTrue();
        assertThat(report.get("upload_bytes_per_parameter").asDouble()).isBetween(4.01, 4.1);
        assertThat(report.has("round_cpu_seconds")).isTrue();
    }
}
