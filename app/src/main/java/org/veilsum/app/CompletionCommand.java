package org.veilsum.app;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code veilsum completion}. */
@Command(name = "completion", description = "Print tab completion for bash and zsh: source <(veilsum completion)")
final class CompletionCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Override
    public void run() {
        spec.commandLine().getOut().print(AutoComplete.bash("veilsum", Main.commandLine()));
    }
}
