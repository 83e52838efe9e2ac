package org.veilsum.app.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.veilsum.app.Main;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A study lead's folder: a study file, some sites' files, and the commands run on them. */
final class Workbench {
    record Result(int status, String out, String err) {
        Result succeeded() {
            assertThat(status).as(err).isZero();
            return this;
        }

        void refusedWith(String... words) {
            assertThat(status).as(err).isEqualTo(2);
            assertThat(err).contains(words).doesNotContain("Exception");
        }

        JsonNode json() {
            return JsonMapper.shared().readTree(succeeded().out);
        }
    }

    private final Path folder;
    private final List<String> sites = new ArrayList<>();

    Workbench(Path folder) {
        this.folder = folder;
    }

    static Result run(String... args) {
        var out = new StringWriter();
        var err = new StringWriter();
        int status = Main.run(new PrintWriter(out), new PrintWriter(err), args);
        return new Result(status, out.toString(), err.toString());
    }

    /** The items whose position is {@code first} plus a multiple of {@code step}. */
    static <T> List<T> every(int step, int first, List<T> items) {
        return IntStream.range(0, items.size())
                .filter(i -> i % step == first)
                .mapToObj(items::get)
                .toList();
    }

    Path out() {
        return folder.resolve("out");
    }

    String write(String name, byte[] content) {
        try {
            return Files.write(folder.resolve(name), content).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String write(String name, String header, List<String> rows) {
        return write(name, (header + "\n" + String.join("\n", rows) + "\n").getBytes(StandardCharsets.UTF_8));
    }

    void study(String yaml) {
        write("study.yaml", yaml, List.of());
    }

    void site(String name, String... files) {
        sites.addAll(List.of("--site", name + "=" + String.join(",", files)));
    }

    /** Simulates under the plain protocol unless told otherwise. A word that is no option is a setting. */
    Result simulate(String... words) {
        List<String> args = new ArrayList<>(
                List.of("simulate", folder.resolve("study.yaml").toString(), "--out", out().toString()));
        args.addAll(sites);
        args.add("--set=protocol.name=plain");
        for (String word : words) {
            args.add(word.startsWith("--") ? word : "--set=" + word);
        }
        return run(args.toArray(String[]::new));
    }

    JsonNode summary(String... words) throws IOException {
        simulate(words).succeeded();
        return JsonMapper.shared().readTree(Files.readAllBytes(out().resolve("summary.json")));
    }

    double accuracy(String... words) throws IOException {
        return summary(words).at("/test/accuracy").doubleValue();
    }

    byte[] model(String... words) throws IOException {
        simulate(words).succeeded();
        return Files.readAllBytes(out().resolve("model.safetensors"));
    }
}
