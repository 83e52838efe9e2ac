package org.veilsum.app;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Objects;
import org.veilsum.app.data.CheckCommand;
import org.veilsum.app.data.InitCommand;
import org.veilsum.app.enrol.EnrolCommand;
import org.veilsum.app.ledger.LedgerCommand;
import org.veilsum.app.local.AverageCommand;
import org.veilsum.app.local.BenchCommand;
import org.veilsum.app.roles.ApproveCommand;
import org.veilsum.app.roles.AuditCommand;
import org.veilsum.app.roles.CoordinatorCommand;
import org.veilsum.app.roles.DealerCommand;
import org.veilsum.app.roles.EnclaveCommand;
import org.veilsum.app.roles.HelperCommand;
import org.veilsum.app.roles.SiteCommand;
import org.veilsum.app.sgx.CollateralCommand;
import org.veilsum.app.status.StatusCommand;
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
        scope = ScopeType.INHERIT)
public final class Main {
    private static final List<Class<?>> COMMANDS = List.of(
            DemoCommand.class,
            InitCommand.class,
            CheckCommand.class,
            SimulateCommand.class,
            PredictCommand.class,
            AverageCommand.class,
            BenchCommand.class,
            EnrolCommand.class,
            ApproveCommand.class,
            CoordinatorCommand.class,
            SiteCommand.class,
            HelperCommand.class,
            EnclaveCommand.class,
            DealerCommand.class,
            StatusCommand.class,
            AuditCommand.class,
            LedgerCommand.class,
            CollateralCommand.class,
            CompletionCommand.class);

    private static final int BAD_INPUT = 2;
    private static final int UNFINISHED = 3;

    private Main() {}

    public static void main(String[] args) throws ReflectiveOperationException {
        loadVectorApi();
        System.exit(run(
                new PrintWriter(new FileOutputStream(FileDescriptor.out), false, StandardCharsets.UTF_8),
                new PrintWriter(System.err, true, StandardCharsets.UTF_8),
                args));
    }

    /** Runs one command with results on {@code out} and progress on {@code err}, and returns its exit status. */
    public static int run(PrintWriter out, PrintWriter err, String... args) {
        CommandLine line = commandLine(args)
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, _, _) -> report(failure, err));
        int status;
        try {
            status = line.execute(args);
        } catch (OutOfMemoryError e) {
            status = say(
                    err,
                    "out of memory. Use a larger machine, or set the limit: VEILSUM_JAVA_OPTS=-Xmx16g",
                    UNFINISHED);
        }
        if (out.checkError() && status == 0) {
            status = say(err, "the output could not be written in full", UNFINISHED);
        }
        err.flush();
        return status;
    }

    /**
     * Naming the incubating Vector API on the command line makes the JVM print a warning for every command and give up
     * its archived module graph. The jar's manifest exports what it takes to load the module here instead.
     */
    private static void loadVectorApi() throws ReflectiveOperationException {
        String module = "jdk.incubator.vector";
        if (ModuleLayer.boot().findModule(module).isEmpty()) {
            Class.forName("jdk.internal.module.Modules")
                    .getMethod("loadModule", String.class)
                    .invoke(null, module);
        }
    }

    /** Reading a command's options takes time, so only the one that is named is read, unless help is wanted. */
    static CommandLine commandLine(String... args) {
        List<Class<?>> named = COMMANDS.stream()
                .filter(command -> args.length > 0
                        && command.getAnnotation(Command.class).name().equals(args[0]))
                .toList();
        CommandLine line = new CommandLine(new Main());
        (named.isEmpty() ? COMMANDS : named).forEach(line::addSubcommand);
        return line;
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
