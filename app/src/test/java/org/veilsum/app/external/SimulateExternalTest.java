package org.veilsum.app.external;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilsum.app.roles.Run;
import org.veilsum.learning.tensor.Safetensors;
import org.veilsum.learning.tensor.Tensor;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class SimulateExternalTest {
    private static final List<String> SITES = List.of("a", "b", "c");

    @TempDir
    Path dir;

    private Run simulate(List<String> sites, Object... options) {
        return Run.start(
                "simulate",
                Python.ROOT.resolve("examples/study.yaml"),
                sites.stream()
                        .map(site -> "--site=" + site + "=" + dir.resolve(site))
                        .toArray(),
                "--out",
                dir.resolve("out"),
                options);
    }

    private JsonNode summary() {
        return JsonMapper.shared().readTree(dir.resolve("out/summary.json"));
    }

    @Test
    void trainersGetTheFinalModelAndTheResultsHaveIt() throws IOException {
        var first = new Drifter(100_000, 1).serve(dir.resolve("a"));
        Run run = simulate(SITES).says("Waiting for the trainer of c");
        assertThat(Files.getPosixFilePermissions(dir.resolve("b")))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));
        var _ = new Drifter(100_000, 2).serve(dir.resolve("b"));
        var _ = new Drifter(100_000, 3).serve(dir.resolve("c"));

        assertThat(run.exits(0).out()).contains("100000 values", "threshold-lattice", "accuracy 2.000");
        assertThat(first.join().getFirst().floats()).containsOnly(10);
        assertThat(Safetensors.read(dir.resolve("out/model.safetensors"))
                        .tensors()
                        .getFirst()
                        .floats())
                .containsOnly(10);
        assertThat(summary().at("/test/rows").asInt()).isEqualTo(15);
        assertThat(summary().at("/rounds/4/sites")).hasSize(3);
    }

    @Test
    void aDroppedSiteIsLeftOutOfLaterRounds() {
        List<String> sites = List.of("a", "b", "c", "d");
        sites.forEach(site -> {
            var _ = new Drifter(3, site.equals("d") ? 5 : 1).serve(dir.resolve(site));
        });
        simulate(sites, "--drop", "d@2", "--json").exits(0);

        assertThat(summary()
                        .at("/rounds")
                        .valueStream()
                        .map(round -> round.get("loss").asInt()))
                .containsExactly(2, 1, 1, 1, 1);
    }

    @Test
    void aTrainerThatDiesIsNamedAndTheOthersAreLetGo() {
        var survivor = new Drifter(3, 1).serve(dir.resolve("a"));
        var _ = new Drifter(3, 1).serve(dir.resolve("c"));
        var _ = new Drifter(3, 1) {
            @Override
            public Update train(int round, List<Tensor> model) {
                throw new IllegalStateException("out of memory");
            }
        }.serve(dir.resolve("b"));

        assertThat(simulate(SITES).exits(3).said())
                .contains("b: the trainer at", "stopped in round 1")
                .doesNotContain("Exception");
        assertThatThrownBy(survivor::join).hasCauseInstanceOf(IOException.class);
    }

    @Test
    void aTrainerThatDiesBeforeShowingItsModelIsNamed() {
        var _ = new Drifter(-1, 1).serve(dir.resolve("a"));

        assertThat(simulate(SITES).exits(3).said())
                .contains("a: the trainer at", "stopped before it showed its model")
                .doesNotContain("Failure");
    }

    @Test
    void nanIsNamedWithItsSiteAndTensor() {
        SITES.forEach(site -> {
            var _ = new Drifter(3, site.equals("c") ? Float.NaN : 1) {
                @Override
                public Update train(int round, List<Tensor> model) {
                    return new Update(super.train(round, model).tensors(), 20, OptionalDouble.empty());
                }
            }.serve(dir.resolve(site));
        });

        simulate(SITES).exits(2).says("c: tensor 'w' holds NaN");
    }

    @Test
    void aFolderThatOthersCanOpenIsRefusedAndSoIsADataFile() throws IOException {
        Files.setPosixFilePermissions(
                Files.createDirectory(dir.resolve("b")), PosixFilePermissions.fromString("rwxr-x---"));
        simulate(SITES).exits(2).says("chmod 700");

        Files.writeString(dir.resolve("rows.csv"), "a\n1\n");
        simulate(List.of("a", "rows.csv", "c")).exits(2).says("reads no file");
        Run.start("check", Python.ROOT.resolve("examples/study.yaml"), dir.resolve("rows.csv"))
                .exits(2)
                .says("lists no columns");
    }

    @Test
    @Tag("full")
    void theScikitLearnExampleLearns() throws IOException, InterruptedException {
        try (var python = new Python(dir)) {
            Run run = simulate(SITES);
            List<Python.Script> trainers = new ArrayList<>();
            for (String site : SITES) {
                trainers.add(
                        python.start(Python.ROOT.resolve("examples/scikit-learn/train.py"), site, trainers.size()));
            }
            for (Python.Script trainer : trainers) {
                trainer.exits(0);
            }
            run.exits(0);
        }
        assertThat(summary().at("/test/accuracy").asDouble()).isGreaterThan(0.9);
        assertThat(summary().at("/test/rows").asInt()).isEqualTo(360);
    }

    @Test
    @Tag("full")
    void aServerOptimiserIsRefusedIfTheBuffersAreUnknown() throws IOException, InterruptedException {
        try (var python = new Python(dir)) {
            Run run = simulate(SITES, "--set=training.algorithm=fedyogi");
            String code = "import numpy, veilsum; next(veilsum.connect('a', {'w': numpy.zeros(2)}).rounds())";
            assertThat(python.start("-c", code).exits(1)).contains("SiteError: the site has stopped");
            run.exits(2).says("Pass buffers=");
        }
    }
}
