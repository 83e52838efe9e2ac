package org.veilsum.app.roles;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.veilsum.app.audit.AuditLog;
import org.veilsum.app.enrol.Enrolment;
import org.veilsum.app.enrol.Fingerprint;
import org.veilsum.app.enrol.Keys;
import org.veilsum.app.enrol.Roster;
import org.veilsum.app.store.Folder;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Terms;
import org.veilsum.study.file.Study;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code veilsum approve}. */
@Command(
        name = "approve",
        description =
                "Show in plain words what a study takes from a site and who can read it. With --hash, approve it.")
public final class ApproveCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private StudyOptions study;

    @Option(names = "--hash", paramLabel = "HASH", description = "Approve the study, if this is its hash.")
    private @Nullable String hash;

    @Override
    public Integer call() throws IOException, Abort {
        Agreement agreement = study.agreement(Roster.in(study.folder()));
        PrintWriter out = spec.commandLine().getOut();
        if (hash == null) {
            print(agreement, out);
            out.flush();
            if (Keys.in(study.folder()).id().isSite()) {
                Policy.in(study.folder()).check(agreement);
                spec.commandLine().getErr().println("To approve it, run this again with --hash " + agreement.hash());
            }
            return 0;
        }
        Keys keys = Enrolment.in(study.folder(), PartyId.Role.SITE).keys();
        Abort.check(
                Fingerprint.parse(hash).equals(agreement.hash()),
                "that is not this study's hash: the study file, its public data or the roster differs from the one that"
                        + " the hash was made for. Nothing was approved.");
        Policy.in(study.folder()).check(agreement);
        try (Folder folder = Folder.hold(study.folder());
                AuditLog audit = AuditLog.open(folder, keys.identity())) {
            Approvals.add(folder, agreement, audit);
        }
        print(agreement, out);
        out.println("Approved by " + keys.id() + ".");
        return 0;
    }

    private static void print(Agreement agreement, PrintWriter out) {
        Study study = agreement.study();
        Terms terms = agreement.terms();
        // The lead chose the names here, and an escape code among them could hide what follows.
        out.println(Narrator.printable("Study " + study.name() + ": "
                + (study.hasColumns()
                        ? Study.word(study.task()) + " model of "
                                + study.label().name()
                        : "the sites' own model")
                + " (" + Study.word(study.model().type()) + ", "
                + Study.word(study.training().algorithm()) + "), under " + agreement.protocol() + "."));
        out.println(terms.sites().size() + " sites: " + PartyId.names(terms.sites()) + ".");
        agreement.disclosure().topics().forEach((title, points) -> section(out, title, points));
        out.println();
        out.println("Study hash: " + agreement.hash());
    }

    private static void section(PrintWriter out, String title, List<String> points) {
        out.println();
        out.println(title);
        points.forEach(point -> out.println(("- " + Narrator.printable(point))
                .replaceAll("(.{1,100})(?: |$)", "  $1\n")
                .replace("\n  ", "\n    ")
                .stripTrailing()));
    }
}
