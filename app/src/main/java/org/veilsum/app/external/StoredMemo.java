package org.veilsum.app.external;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.veilsum.app.store.Folder;
import org.veilsum.learning.AtomicFile;
import org.veilsum.learning.tensor.Safetensors;
import org.veilsum.study.external.Memo;

/** A memo that outlasts a restart or a power cut: one file for each step, in a folder for its owner alone. */
public record StoredMemo(Path folder) implements Memo {
    @Override
    public Safetensors once(int step, Supplier<Safetensors> answer) {
        try {
            if (Files.exists(file(step))) {
                return Safetensors.read(file(step));
            }
            Safetensors fresh = answer.get();
            Files.createDirectories(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            AtomicFile.write(file(step), fresh::write);
            for (Path named : new Path[] {folder, folder.resolve("..")}) {
                try (FileChannel names = FileChannel.open(named)) {
                    names.force(true);
                }
            }
            forgetBefore(step);
            return fresh;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** For when the study has finished, and no sum can be redone. */
    public void delete() throws IOException {
        Folder.delete(folder);
    }

    /** Also clears away the drafts that a killed process left. */
    private void forgetBefore(int step) throws IOException {
        Set<Path> kept = IntStream.range(step - KEPT + 1, step + KEPT)
                .mapToObj(this::file)
                .collect(Collectors.toSet());
        try (Stream<Path> files = Files.list(folder)) {
            for (Path old : files.filter(file -> !kept.contains(file)).toList()) {
                Files.delete(old);
            }
        }
    }

    private Path file(int step) {
        return folder.resolve(step + ".v1.safetensors");
    }
}
