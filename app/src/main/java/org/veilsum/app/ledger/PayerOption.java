package org.veilsum.app.ledger;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Who pays for a {@link Rehearsal}. */
public final class PayerOption {
    @Option(
            names = "--ledger-payer",
            paramLabel = "DIR",
            description = "With a ledger, the folder of the account that pays. Default: the node's own first account.")
    private @Nullable Path folder;

    public Optional<Path> folder() {
        return Optional.ofNullable(folder);
    }
}
