package org.veilsum.app.status;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.veilsum.app.store.Document;
import org.veilsum.app.store.DurableFile;
import org.veilsum.app.store.Folder;
import org.veilsum.learning.BadInput;
import tools.jackson.databind.node.ObjectNode;

/** The latest status in a party's folder, from which {@code veilsum status} can also tell how a run ended. */
public final class StatusFile {
    private static final String FILE = "status.json";

    private final Path file;
    private final String url;
    private byte[] written = new byte[0];

    public StatusFile(Folder folder, String url) {
        file = folder.resolve(FILE);
        this.url = url;
    }

    public synchronized void write(Status status) throws IOException {
        ProcessHandle self = ProcessHandle.current();
        byte[] bytes = Document.encode(
                status.json().put("url", url).put("pid", self.pid()).put("started", started(self)));
        if (!Arrays.equals(bytes, written)) {
            DurableFile.replace(file, bytes);
            written = bytes;
        }
    }

    /** The status, whose state is {@code stopped} if its process was ended before the run was. */
    static ObjectNode read(Path folder) throws IOException {
        if (!Files.exists(folder.resolve(FILE))) {
            throw new BadInput("no study has been started from " + folder);
        }
        ObjectNode status =
                (ObjectNode) Document.read(folder.resolve(FILE), "status").node();
        // A process's number alone may have been given to another since.
        boolean alive = ProcessHandle.of(status.path("pid").asLong(-1))
                .filter(process ->
                        Math.abs(started(process) - status.path("started").asLong(-1)) <= 2)
                .isPresent();
        boolean ended = Stream.of(Status.State.FINISHED, Status.State.FAILED)
                .anyMatch(state -> state.toString().equals(status.path("state").asString("")));
        if (!alive && !ended) {
            status.put("state", "stopped").put("detail", "Run the same command again to resume.");
        }
        if (!alive || ended) {
            status.remove(List.of("url", "pid", "peers", "awaited"));
        }
        return status.without("started");
    }

    private static long started(ProcessHandle process) {
        return process.info().startInstant().map(Instant::getEpochSecond).orElse(0L);
    }
}
