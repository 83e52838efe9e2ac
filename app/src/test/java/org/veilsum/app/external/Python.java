package org.veilsum.app.external;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Python processes that import the package from its sources. VEILSUM_PYTHON names the interpreter. */
public final class Python implements AutoCloseable {
    public static final Path ROOT =
            Path.of(System.getProperty("veilsum.root", "")).toAbsolutePath();

    /** One process, and where its output goes. */
    public record Script(Process process, Path log) {
        public String exits(int status) throws IOException, InterruptedException {
            boolean ended = process.waitFor(5, TimeUnit.MINUTES);
            String said = Files.readString(log);
            assertThat(ended).as(said).isTrue();
            assertThat(process.exitValue()).as(said).isEqualTo(status);
            return said;
        }
    }

    private final Path folder;
    private final Path packages;
    private final List<Process> started = new ArrayList<>();

    public Python(Path folder) {
        this(folder, ROOT.resolve("python/src"));
    }

    Python(Path folder, Path packages) {
        this.folder = folder;
        this.packages = packages;
    }

    public Script start(Object... words) throws IOException {
        List<String> command = new ArrayList<>(List.of(System.getenv().getOrDefault("VEILSUM_PYTHON", "python3")));
        for (Object word : words) {
            command.add(word.toString());
        }
        Path log = Files.createTempFile(folder, "python", ".log");
        var builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().put("PYTHONPATH", packages.toString());
        builder.environment().put("OMP_NUM_THREADS", "1");
        started.add(builder.start());
        return new Script(started.getLast(), log);
    }

    @Override
    public void close() {
        started.forEach(Process::destroyForcibly);
    }
}
