package org.veilsum.app.data;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilsum.study.file.Draft;
import org.veilsum.study.file.Study;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code veilsum init}. */
@Command(name = "init", description = "Draft a study file from data files, on standard output.")
public final class InitCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Option(
            names = "--label",
            required = true,
            paramLabel = "COL",
            description = "The column to predict; for survival, the event. For images, any name for their class.")
    private String label;

    @Option(names = "--time", paramLabel = "COL", description = "The column of follow-up times, for survival.")
    private @Nullable String time;

    @Option(
            names = "--task",
            paramLabel = "TASK",
            description = "binary, multiclass, regression or survival. Default: inferred from the label.")
    private Study.@Nullable Task task;

    @Option(names = "--ignore", split = ",", paramLabel = "COL", description = "Columns to leave out.")
    private List<String> ignored = new ArrayList<>();

    @Option(names = "--categorical", split = ",", paramLabel = "COL", description = "Columns whose numbers are codes.")
    private List<String> categorical = new ArrayList<>();

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "CSV, TSV or xlsx files, IDX image files or folders of pictures, read together.")
    private List<Path> files;

    @Override
    public void run() {
        List<String> warnings = new ArrayList<>();
        Draft draft = new Draft(label, Optional.ofNullable(time), Optional.ofNullable(task), ignored, categorical);
        spec.commandLine().getOut().print(draft.write(files, warnings));
        warnings.forEach(spec.commandLine().getErr()::println);
    }
}
