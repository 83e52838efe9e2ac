package org.veilsum.app.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** onnxruntime on model.onnx, against {@code predict} on the same rows. */
class OnnxTest {
    private static final OrtEnvironment RUNTIME = OrtEnvironment.getEnvironment();
    private static final double TOLERANCE = 1e-5;

    /** The last is named like a value inside the graph, and is constant, so no term uses it. */
    private static final List<String> NUMBERS = List.of("huge", "tiny", "constant0");

    private static final List<String> HEADER =
            List.of("huge", "tiny", "constant0", "kind", "time", "two", "three", "real");

    @TempDir
    private Path folder;

    @BeforeAll
    static void reportNothing() throws OrtException {
        RUNTIME.setTelemetry(false);
    }

    /** Some cells are missing, and two categories are so rare that they are merged. */
    private static List<String> rows() {
        var random = new Random(1);
        List<String> rows = new ArrayList<>();
        for (int row = 0; row < 240; row++) {
            double huge = random.nextGaussian();
            double tiny = random.nextGaussian();
            String kind = row < 6
                    ? "rare" + row % 2
                    : List.of("plain", "=1+1", "grün", "").get(row % 4);
            double signal = huge - tiny + (row % 4 == 1 ? 1 : 0) + random.nextGaussian();
            rows.add(String.join(
                    ",",
                    row % 11 == 0 ? "" : Double.toString(250_000 + 0.01 * huge),
                    Double.toString(4e-5 + 1e-6 * tiny),
                    "7",
                    kind,
                    Double.toString(Math.exp(-signal) * random.nextExponential()),
                    signal > 0 ? "yes" : "no",
                    signal < -1 ? "low" : signal < 1 ? "mid" : "high",
                    Double.toString(250_000 + signal)));
        }
        return rows;
    }

    private Workbench bench(String study, String header, List<String> rows) {
        var bench = new Workbench(folder);
        bench.study(study);
        for (int site = 0; site < 3; site++) {
            bench.site("s" + site, bench.write(site + ".csv", header, Workbench.every(3, site, rows)));
        }
        return bench;
    }

    private Workbench table(String task, String label, String values) {
        String study = """
                task: %s
                label: %s
                columns:
                  huge: number
                  tiny: number
                  constant0: number
                  kind: [plain, "=1+1", rare0, grün, rare1, unseen]
                  %2$s: %s
                """.formatted(task, label, values);
        return bench(study + (task.equals("survival") ? "time: time\n" : ""), String.join(",", HEADER), rows());
    }

    private static Map<String, OnnxTensor> columns(List<String> rows) throws OrtException {
        Map<String, OnnxTensor> inputs = new HashMap<>();
        for (String name : HEADER.subList(0, 4)) {
            var cells = rows.stream().map(row -> row.split(",", -1)[HEADER.indexOf(name)]);
            Object values = NUMBERS.contains(name)
                    ? cells.mapToDouble(cell -> cell.isEmpty() ? Double.NaN : Double.parseDouble(cell))
                            .toArray()
                    : cells.toArray(String[]::new);
            inputs.put(name, OnnxTensor.createTensor(RUNTIME, values));
        }
        return inputs;
    }

    private static OrtSession session(Workbench bench) throws OrtException {
        return RUNTIME.createSession(bench.out().resolve("model.onnx").toString());
    }

    private static void assertAgree(Workbench bench, String file, Map<String, OnnxTensor> inputs) throws OrtException {
        List<String[]> expected = Workbench.run("predict", bench.out().toString(), file)
                .succeeded()
                .out()
                .lines()
                .skip(1)
                .map(line -> line.split(",", -1))
                .toList();
        assertThat(expected.stream().map(cells -> cells[cells.length - 1]).distinct())
                .hasSizeGreaterThan(expected.size() / 2);
        try (OrtSession session = session(bench);
                OrtSession.Result result = session.run(inputs)) {
            Object prediction = result.get("prediction").orElseThrow().getValue();
            if (prediction instanceof double[] numbers) {
                assertThat(numbers)
                        .containsExactly(
                                expected.stream()
                                        .mapToDouble(cells -> Double.parseDouble(cells[0]))
                                        .toArray(),
                                within(TOLERANCE));
                return;
            }
            var probabilities =
                    (double[][]) result.get("probabilities").orElseThrow().getValue();
            for (int row = 0; row < expected.size(); row++) {
                String[] cells = expected.get(row);
                assertThat(((String[]) prediction)[row]).isEqualTo(cells[0]);
                assertThat(probabilities[row])
                        .containsExactly(
                                IntStream.range(1, cells.length)
                                        .mapToDouble(i -> Double.parseDouble(cells[i]))
                                        .toArray(),
                                within(TOLERANCE));
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            binary     | two   | [no, yes]        | linear
            binary     | two   | [no, yes]        | mlp
            multiclass | three | [low, mid, high] | linear
            multiclass | three | [low, mid, high] | mlp
            regression | real  | number           | linear
            regression | real  | number           | mlp
            survival   | two   | [no, yes]        | linear
            """)
    void aTablesRawColumnsGivePredictsAnswers(String task, String label, String values, String model)
            throws OrtException {
        Workbench bench = table(task, label, values);
        bench.simulate("model.type=" + model, "training.rounds=8").succeeded();
        List<String> rows = rows();
        rows.add("250000,0.00004,7,unseen,1,no,low,1");
        assertAgree(bench, bench.write("all.csv", String.join(",", HEADER), rows), columns(rows));
    }

    @Test
    void anUnlistedCategoryIsRefusedByItsColumnsName() throws OrtException {
        Workbench bench = table("binary", "two", "[no, yes]");
        bench.simulate().succeeded();
        try (OrtSession session = session(bench)) {
            assertThatThrownBy(() -> session.run(columns(List.of("1,1,7,typo,1"))))
                    .hasMessageContaining("kind must be one of the study's categories");
        }
    }

    /** Sides that differ and are odd, three channels and two blocks, so that no axis can be taken for another. */
    @Test
    void anImagesPixelsGivePredictsAnswers() throws OrtException {
        int size = 3 * 17 * 19;
        int images = 60;
        var random = new Random(1);
        var pixels = FloatBuffer.allocate(images * size);
        List<String> rows = new ArrayList<>();
        for (int image = 0; image < images; image++) {
            var row = new StringBuilder().append(image % 2);
            for (int i = 0; i < size; i++) {
                int pixel = random.nextInt(i < size / 2 && image % 2 == 0 ? 128 : 256);
                pixels.put(pixel);
                row.append(',').append(pixel);
            }
            rows.add(row.toString());
        }
        List<String> names = IntStream.range(0, size).mapToObj(i -> "p" + i).toList();
        String header = "y," + String.join(",", names);
        String study =
                """
                task: binary
                label: y
                image: {width: 19, height: 17, channels: 3}
                model: {type: cnn}
                columns:
                  y: [0, 1]
                """ + names.stream().map(name -> "  " + name + ": number\n").collect(Collectors.joining());
        Workbench bench = bench(study, header, rows);
        bench.simulate("training.rounds=3").succeeded();
        var input = OnnxTensor.createTensor(RUNTIME, pixels.flip(), new long[] {images, 3, 17, 19});
        assertAgree(bench, bench.write("all.csv", header, rows), Map.of("image", input));
    }
}
