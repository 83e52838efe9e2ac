package org.veilsum.app.sgx;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import org.veilsum.learning.BadInput;
import org.veilsum.protocol.attestation.Evidence;

/** Reads and writes the parts of evidence, none of which is larger than the whole may be. */
final class SmallFile {
    private SmallFile() {}

    static byte[] read(Path file) throws IOException {
        refuseFolder(file);
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(Evidence.MAX_BYTES + 1);
            if (bytes.length > Evidence.MAX_BYTES) {
                throw new BadInput(file + " is larger than 1 MiB");
            }
            return bytes;
        }
    }

    /** Replaces the file in one step, because a running enclave may read it at any moment. */
    static void replace(Path file, byte[] bytes) throws IOException {
        refuseFolder(file);
        Files.createDirectories(file.toAbsolutePath().getParent());
        Path draft = file.resolveSibling("." + UUID.randomUUID());
        try {
            Files.move(Files.write(draft, bytes), file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static void refuseFolder(Path file) {
        if (Files.isDirectory(file)) {
            throw new BadInput(file + " is a folder, not a file");
        }
    }
}
