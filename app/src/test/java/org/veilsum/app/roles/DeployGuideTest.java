package org.veilsum.app.roles;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands of docs/deploy.md in a shell, with a working folder for each machine. */
@Tag("full")
class DeployGuideTest {
    private static final List<String> SITES = List.of("cleveland", "hungarian", "switzerland", "va");
    private static final Path HEART = Path.of(System.getProperty("veilsum.data"), "heart");
    private static final String LEAD = "lead";

    @TempDir
    Path root;

    private final List<Run> runs = new ArrayList<>();
    private final Map<String, String> placeholders = new HashMap<>();

    @AfterEach
    void stop() {
        runs.forEach(Run::kill);
    }

    @Test
    @Timeout(value = 15, unit = TimeUnit.MINUTES)
    void fiveProcessesGiveTheModelOfSimulate() throws IOException {
        prepareMachines();
        String page = Files.readString(Path.of(System.getProperty("veilsum.root"), "docs", "deploy.md"));
        for (String block : Pattern.compile("(?s)```sh\n(.*?)```")
                .matcher(page)
                .results()
                .map(found -> found.group(1))
                .toList()) {
            List<Run> step = new ArrayList<>();
            for (String machine : block.contains("--dir lead") ? List.of(LEAD) : SITES) {
                step.add(shell(machine, block));
            }
            if (!block.startsWith("veilsum coordinator")) {
                step.forEach(run -> run.exits(0));
                passOn(block, step.getFirst());
            }
        }
        runs.forEach(run -> run.exits(0));

        Object[] files = SITES.stream()
                .map(site -> "--site=" + site + "=" + HEART.resolve(site + "_train.csv") + ","
                        + HEART.resolve(site + "_test.csv"))
                .toArray();
        Run.start("simulate", root.resolve("lead/heart.yaml"), files, "--out", root.resolve("simulated"))
                .exits(0);
        for (String machine : Stream.concat(Stream.of(LEAD), SITES.stream()).toList()) {
            assertThat(root.resolve(machine).resolve("results/model.safetensors"))
                    .hasSameBinaryContentAs(root.resolve("simulated/model.safetensors"));
        }
    }

    private void prepareMachines() throws IOException {
        Files.createDirectory(root.resolve(LEAD));
        for (String site : SITES) {
            Files.createDirectory(root.resolve(site));
            send(HEART.resolve(site + "_train.csv"), site);
            send(HEART.resolve(site + "_test.csv"), site);
        }
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
            placeholders.put("study.example.org:7443", "localhost:" + free.getLocalPort());
        }
    }

    /** What the page asks people to email, and to say by phone. */
    private void passOn(String block, Run run) throws IOException {
        for (String site : SITES) {
            if (block.contains("enrol request")) {
                send(root.resolve(site).resolve(site).resolve(site + ".request"), LEAD);
            } else if (block.contains("enrol sign")) {
                send(root.resolve("lead/lead/roster.json"), site);
                send(root.resolve("lead/heart.yaml"), site);
                placeholders.put("ROSTER-FINGERPRINT", run.find("Roster fingerprint: (\\S+)"));
                placeholders.put("STUDY-HASH", run.find("Study hash: (\\S+)"));
            }
        }
    }

    private void send(Path file, String machine) throws IOException {
        Files.copy(file, root.resolve(machine).resolve(file.getFileName()));
    }

    private Run shell(String machine, String block) throws IOException {
        String script = block.replace("cleveland", machine);
        for (var placeholder : placeholders.entrySet()) {
            script = script.replace(placeholder.getKey(), placeholder.getValue());
        }
        String veilsum = Run.java().stream().collect(Collectors.joining("' '", "veilsum() { '", "' \"$@\"; }\n"));
        Run run = Run.process(new ProcessBuilder("sh", "-ec", veilsum + script)
                .directory(root.resolve(machine).toFile()));
        runs.add(run);
        return run;
    }
}
