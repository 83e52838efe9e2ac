package org.veilsum.app.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.stream.Stream;
import org.veilsum.learning.BadInput;

/** One party's folder, which one process holds at a time. The system lets go of it however that process ends. */
public final class Folder implements AutoCloseable {
    private static final String LOCK = "lock";
    /** It is emptied at every start, and a party's folder may be one that holds its owner's other files. */
    private static final String SCRATCH = ".veilsum-scratch";

    private final Path path;
    private final FileChannel lock;

    private Folder(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    /** As {@link #hold}, after making the folder, for its owner alone, if it is not there. */
    public static Folder create(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            Files.createDirectories(
                    path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        }
        return hold(path);
    }

    public static Folder hold(Path path) throws IOException {
        FileChannel channel = FileChannel.open(path.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            if (channel.tryLock() != null) {
                return new Folder(path, channel);
            }
        } catch (OverlappingFileLockException _) {
            // Held by another command in this same process.
        }
        channel.close();
        throw new BadInput(path + " is in use by another veilsum command. Stop that one first: a study that is stopped"
                + " resumes when it is started again.");
    }

    public Path path() {
        return path;
    }

    public Path resolve(String name) {
        return path.resolve(name);
    }

    /** A folder for files that need not outlast this process, emptied of what a killed one left. */
    public Path scratch() throws IOException {
        delete(resolve(SCRATCH));
        return Files.createDirectory(resolve(SCRATCH));
    }

    /** Deletes a folder with all that is in it, if it is there. */
    public static void delete(Path tree) throws IOException {
        if (Files.exists(tree)) {
            try (Stream<Path> left = Files.walk(tree)) {
                for (Path each : left.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(each);
                }
            }
        }
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
