package org.veilsum.app.roles;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilsum.app.external.Drifter;
import org.veilsum.app.external.Python;
import org.veilsum.learning.tensor.Safetensors;
import org.veilsum.learning.tensor.Tensor;
import org.veilsum.study.external.Trainer;
import tools.jackson.databind.json.JsonMapper;

/** External models between networked sites. */
class ExternalStudyTest {
    private static final List<String> SITES = List.of("north", "east", "south");

    @TempDir
    Path root;

    private Consortium group;

    @BeforeEach
    void enrol() throws IOException {
        group = new Consortium(root, SITES);
        Files.write(root.resolve("study.yaml"), Files.readAllBytes(Python.ROOT.resolve("examples/study.yaml")));
        group.approve(SITES);
    }

    @AfterEach
    void stop() {
        group.close();
    }

    private Path meeting(String site) {
        return group.dir(site).resolve("trainer");
    }

    private Run agent(String site, Object... options) {
        return group.watch(Run.start(
                "site",
                "--dir",
                group.dir(site),
                group.study(),
                "--trainer",
                meeting(site),
                "--out",
                group.results(site),
                options));
    }

    private Run site(String site, Drifter trainer) {
        var _ = trainer.serve(meeting(site));
        return agent(site);
    }

    private float[] model(String party) throws IOException {
        return Safetensors.read(group.model(party)).tensors().getFirst().floats();
    }

    @Test
    void aMismatchIsNamedEverywhereAndPutRightWithoutANewStudy() throws IOException {
        Run.start("approve", "--dir", group.dir("lead"), group.study()).exits(0).says("the sites' own model");
        group.start("east").exits(2).says("--trainer FOLDER");
        Run lead = group.start("lead").says("Listening");
        String mismatch = "tensor 'w' is F32[3] in east but F32[4] in south";
        SITES.stream()
                .map(site -> site(site, new Drifter(site.equals("south") ? 4 : 3, 1)))
                .toList()
                .forEach(run -> run.exits(2).says(mismatch));
        lead.says(mismatch);

        SITES.stream().map(site -> site(site, new Drifter(3, 1))).toList().forEach(run -> run.exits(0));
        lead.exits(0);
        assertThat(model("lead")).containsExactly(5, 5, 5);
    }

    @Test
    void aRestartedSiteSendsTheUpdateThatItHadAlreadyMade() throws IOException {
        var gate = new CompletableFuture<Void>();
        Run lead = group.start("lead").says("Listening");
        Run north = site("north", new Drifter(2, 3));
        Run east = site("east", new Drifter(2, 3));
        Run south = site("south", new Drifter(2, 3) {
            @Override
            public Update train(int round, List<Tensor> model) {
                if (round == 2) {
                    gate.join();
                }
                return super.train(round, model);
            }
        });
        Run.until(() -> updates("north").contains("2.v1.safetensors"), north::said);
        north.kill();
        var changed = new Drifter(2, 6);
        north = site("north", changed);
        gate.complete(null);
        Stream.of(north, east, south, lead).forEach(run -> run.exits(0));

        assertThat(changed.rounds).containsExactly(3, 4, 5);
        assertThat(model("north")).containsExactly(3 + 3 + 4 + 4 + 4, 18);
        assertThat(group.model("lead")).hasSameBinaryContentAs(group.model("north"));
        assertThat(updates("north")).isEmpty();
    }

    @Test
    void aSiteGivesUpOnATrainerThatIsAbsentOrHangs() {
        agent("north", "--give-up", "1s").exits(3).says("before it connected, as --give-up asks");

        var never = new CompletableFuture<Trainer.Start>();
        var _ = new Drifter(1, 1) {
            @Override
            public Start start() {
                return never.join();
            }
        }.serve(meeting("north"));
        agent("north", "--give-up", "2s").exits(3).says("before it showed its model, as --give-up asks");
        never.cancel(false);
    }

    private List<String> updates(String site) {
        return Stream.of(group.dir(site).toFile().listFiles((_, name) -> name.startsWith("updates-")))
                .flatMap(folder -> Stream.of(folder.list()))
                .toList();
    }

    @Test
    @Tag("full")
    void thePyTorchExampleGetsTheWeightedMeanOfEveryRound() throws IOException, InterruptedException {
        Path script = Python.ROOT.resolve("python/tests/recorded_example.py");
        try (var python = new Python(root)) {
            Run lead = group.start("lead").says("Listening");
            List<Run> sites = SITES.stream().map(this::agent).toList();
            List<Python.Script> trainers = new ArrayList<>();
            for (String site : SITES) {
                trainers.add(python.start(script, "train", meeting(site), trainers.size()));
            }
            for (Python.Script trainer : trainers) {
                trainer.exits(0);
            }
            sites.forEach(site -> site.exits(0));
            lead.exits(0);
            assertThat(python.start(script, "check", group.model("lead")).exits(0))
                    .contains("5 rounds agree");
        }
        var summary = JsonMapper.shared().readTree(group.results("lead").resolve("summary.json"));
        assertThat(summary.at("/test/accuracy").asDouble()).isGreaterThan(0.9);
        assertThat(summary.get("notes")).isEmpty();
        for (String site : SITES) {
            assertThat(group.model(site)).hasSameBinaryContentAs(group.model("lead"));
        }
    }
}
