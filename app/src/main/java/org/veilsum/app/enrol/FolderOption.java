package org.veilsum.app.enrol;

import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The option by which every networked command names its party. */
public final class FolderOption {
    @Option(
            names = "--dir",
            required = true,
            paramLabel = "DIR",
            description = "This party's folder: its keys, roster, state and audit log.")
    private Path path;

    public Path path() {
        return path;
    }
}
