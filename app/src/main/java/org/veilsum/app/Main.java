package org.veilsum.app;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import org.veilsum.app.data.CheckCommand;
import org.veilsum.app.data.InitCommand;
import org.veilsum.app.local.AverageCommand;
import org.veilsum.app.local.BenchCommand;
import org.veilsum.app.sgx.CollateralCommand;
import org.veilsum.app.study.DemoCommand;
import org.veilsum.app.study.PredictCommand;
import org.veilsum.app.study.SimulateCommand;
import org.veilsum.learning.BadInput;
import org.veilsum.protocol.Abort;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The {@code veilsum} command: its list of subcommands, and the exit status of each kind of failure. */
@Command(
        name = "veilsum",
        description = "Federated learning in which nobody sees any one site's records or update.",
        mixinStandardHelpOptions = true,
        version = "veilsum 0.1.0",
        scope = ScopeType.INHERIT,
        subcommands = {
            DemoCommand.class,
            InitCommand.class,
            CheckCommand.class,
            SimulateCommand.class,
            PredictCommand.class,
            AverageCommand.class,
            BenchCommand.class,
            CollateralCommand.class
        })
public final class Main {
    private static final int BAD_INPUT = 2;
    private static final int UNFINISHED = 3;

    private Main() {}

    public static void main(String[] args) {
        System.exit(run(
                new PrintWriter(System.out, false, StandardCharsets.UTF_8),
                new PrintWriter(System.err, true, StandardCharsets.UTF_8),
                args));
    }

    /** Runs one command with results on {@code out} and progress on {@code err}, and returns its exit status. */
    public static int run(PrintWriter out, PrintWriter err, String... args) {
        int status = new CommandLine(new Main())
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, _, _) -> report(failure, err))
                .execute(args);
        out.flush();
        err.flush();
        return status;
    }

    private static int report(Exception failure, PrintWriter err) {
        return switch (failure) {
            case BadInput e -> say(err, String.valueOf(e.getMessage()), BAD_INPUT);
            case Abort e -> say(err, e.getMessage(), UNFINISHED);
            case UncheckedIOException e -> report(Objects.requireNonNull(e.getCause()), err);
            case NoSuchFileException e -> say(err, e.getFile() + ": no such file or folder", BAD_INPUT);
            case AccessDeniedException e -> say(err, e.getFile() + ": permission denied", BAD_INPUT);
            case FileAlreadyExistsException e ->
                say(err, e.getFile() + ": a file of that name is in the way", BAD_INPUT);
            case IOException e -> say(err, String.valueOf(e.getMessage()), BAD_INPUT);
            default -> {
                failure.printStackTrace(err);
                yield UNFINISHED;
            }
        };
    }

    private static int say(PrintWriter err, String message, int status) {
        err.println("veilsum: " + message);
        return status;
    }
}
