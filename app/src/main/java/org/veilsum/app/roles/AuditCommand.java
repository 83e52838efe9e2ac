package org.veilsum.app.roles;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import org.veilsum.app.audit.AuditLog;
import org.veilsum.app.audit.Head;
import org.veilsum.app.enrol.Applicant;
import org.veilsum.app.enrol.FolderOption;
import org.veilsum.app.enrol.Keys;
import org.veilsum.app.enrol.Roster;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PublicIdentity;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code veilsum audit}. */
@Command(name = "audit", description = "Check a party's audit log.")
public final class AuditCommand {
    @Spec
    private CommandSpec spec;

    @Command(name = "verify", description = "Check that no entry was altered, moved or removed. Exits 3 if one was.")
    void verify(
            @Mixin FolderOption folder,
            @Option(
                            names = "--roster",
                            paramLabel = "FILE",
                            description =
                                    "Take the party's key from this roster, to check a copy of its audit.log and audit.head.")
                    Optional<Path> rosterFile,
            @Option(
                            names = "--head",
                            paramLabel = "HASH",
                            description = "A head that you noted earlier, which the log must still hold.")
                    Optional<String> noted)
            throws IOException, Abort {
        Function<String, PublicIdentity> keys;
        if (rosterFile.isPresent()) {
            Roster roster = Roster.read(rosterFile.get());
            keys = name -> roster.member(Applicant.named(name)).party().identity();
        } else {
            PublicIdentity own = Keys.in(folder.path()).identity().publicIdentity();
            keys = _ -> own;
        }
        Head head = AuditLog.verify(folder.path(), keys, noted);
        spec.commandLine()
                .getOut()
                .println("The audit log of " + head.party() + " is intact: " + head.entries() + " entries, head "
                        + head.hash());
    }
}
