package org.veilsum.app.enrol;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.veilsum.app.audit.AuditLog;
import org.veilsum.app.link.Address;
import org.veilsum.app.store.DurableFile;
import org.veilsum.app.store.Folder;
import org.veilsum.learning.BadInput;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code veilsum enrol}. */
@Command(
        name = "enrol",
        aliases = "enroll",
        description = "Make keys, and agree on who takes part in a networked study.")
public final class EnrolCommand {
    @Spec
    private CommandSpec spec;

    @Command(
            name = "lead",
            description = "Lead: make the coordinator's keys, a certificate authority and an empty roster.")
    void lead(
            @Mixin FolderOption folder,
            @Option(
                            names = "--address",
                            required = true,
                            paramLabel = "HOST:PORT",
                            description = "The name or IP address at which the sites reach the coordinator.")
                    String address)
            throws IOException, Abort {
        Lead.begin(folder.path(), Address.parse(address)).describe(out());
        tell("Next, each site runs 'veilsum enrol request' and sends you the file that it makes.");
    }

    @Command(
            name = "request",
            description = "Any other party: make its private keys, and a request to send to the lead.")
    void request(
            @Mixin FolderOption folder,
            @Option(
                            names = "--name",
                            required = true,
                            paramLabel = "NAME",
                            description = "The site's name, or helper, enclave or dealer.")
                    String name,
            @Option(
                            names = "--renew",
                            description =
                                    "Make new keys. The old ones serve until a roster with the new ones is pinned.")
                    boolean renew)
            throws IOException, Abort {
        PartyId id = Applicant.named(name);
        if (id.equals(PartyId.COORDINATOR) && !renew) {
            throw new BadInput("the coordinator's keys are made by 'veilsum enrol lead'");
        }
        if (renew) {
            Keys.in(folder.path());
        }
        try (Folder held = Folder.create(folder.path())) {
            Keys current = Keys.obtain(held.resolve(Keys.FILE), id);
            Keys keys = renew ? Keys.obtain(held.resolve(Keys.NEXT), id) : current;
            Fingerprint fingerprint = keys.applicant().fingerprint();
            try (AuditLog audit = AuditLog.open(held, current.identity())) {
                audit.add("request made", AuditLog.details().put("keys", fingerprint.text()));
            }
            Path request = held.resolve(id + ".request");
            DurableFile.replace(request, keys.applicant().request(keys.identity()));
            out().println("Keys of " + id + ": " + fingerprint);
            tell("Send " + request + " to the lead. It holds no secret.");
        }
    }

    @Command(name = "sign", description = "Lead: certify requests and add their parties to the roster.")
    void sign(
            @Mixin FolderOption folder,
            @Option(names = "--replace", description = "Let a request replace the keys of a party that is enrolled.")
                    boolean replace,
            @Parameters(arity = "1..*", paramLabel = "REQUEST", description = "The parties' request files.")
                    List<Path> requests)
            throws IOException, Abort {
        changed(folder, Lead.sign(folder.path(), requests, replace, this::tell));
    }

    @Command(name = "renew", description = "Lead: renew every certificate for two years. All keys stay as they are.")
    void renew(
            @Mixin FolderOption folder,
            @Option(
                            names = "--address",
                            paramLabel = "HOST:PORT",
                            description = "The coordinator's new address, if it moves.")
                    Optional<String> address)
            throws IOException, Abort {
        changed(folder, Lead.renew(folder.path(), address.map(Address::parse)));
    }

    @Command(name = "revoke", description = "Lead: take a party off the roster, so that the coordinator refuses it.")
    void revoke(@Mixin FolderOption folder, @Parameters(paramLabel = "NAME", description = "The party.") String name)
            throws IOException, Abort {
        changed(folder, Lead.revoke(folder.path(), Applicant.named(name)));
    }

    @Command(
            name = "pin",
            description = "Any other party: accept the lead's roster, if it has the fingerprint that you were told.")
    void pin(
            @Mixin FolderOption folder,
            @Option(
                            names = "--fingerprint",
                            required = true,
                            paramLabel = "FINGERPRINT",
                            description = "The roster's, as you heard it by phone and not as it came with the file.")
                    String typed,
            @Parameters(paramLabel = "ROSTER", description = "The lead's roster.json.") Path file)
            throws IOException, Abort {
        Roster roster = Roster.read(file);
        // The true one is not shown, or it would be pasted in with no call made.
        Abort.check(
                roster.fingerprint().equals(Fingerprint.parse(typed)),
                file
                        + " does not have that fingerprint. Check it by phone: if you have it right, this is not the lead's"
                        + " latest roster, or it was altered on the way.");
        Keys.in(folder.path());
        try (Folder held = Folder.hold(folder.path())) {
            Enrolment.adopt(held, roster, "roster pinned");
        }
        roster.describe(out());
        tell("Pinned. Check by phone that the other sites have this fingerprint too.");
    }

    @Command(name = "show", description = "Print this party's roster and its fingerprint.")
    void show(@Mixin FolderOption folder) throws IOException {
        Roster.in(folder.path()).describe(out());
    }

    private void changed(FolderOption folder, Roster roster) {
        roster.describe(out());
        tell("Send " + folder.path().resolve(Roster.FILE) + " to every party, and tell them its fingerprint by phone.");
    }

    private PrintWriter out() {
        return spec.commandLine().getOut();
    }

    private void tell(String advice) {
        out().flush();
        spec.commandLine().getErr().println(advice);
    }
}
