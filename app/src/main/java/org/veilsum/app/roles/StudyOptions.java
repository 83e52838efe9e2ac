package org.veilsum.app.roles;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.veilsum.app.enrol.FolderOption;
import org.veilsum.app.enrol.Roster;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** How a networked command is told its party and its study. */
final class StudyOptions {
    @Mixin
    private FolderOption folder;

    @Parameters(
            arity = "0..1",
            paramLabel = "STUDY",
            description = "The study file, the same at every party. Default: study.yaml in the party's folder.")
    private @Nullable Path file;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "Override a key of the study file, as every party must.")
    private List<String> settings = new ArrayList<>();

    Path folder() {
        return folder.path();
    }

    Agreement agreement(Roster roster) {
        return Agreement.of(file == null ? folder().resolve("study.yaml") : file, settings, roster);
    }
}
