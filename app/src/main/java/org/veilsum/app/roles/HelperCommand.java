package org.veilsum.app.roles;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.veilsum.app.Protocols;
import org.veilsum.app.enrol.Enrolment;
import org.veilsum.app.enrol.Fingerprint;
import org.veilsum.app.link.Limits;
import org.veilsum.app.store.Database;
import org.veilsum.app.store.Document;
import org.veilsum.app.store.DurableFile;
import org.veilsum.app.store.StoredJournal;
import org.veilsum.crypto.residue.Modulus;
import org.veilsum.crypto.residue.SafeModulus;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.masterkey.Primes;
import org.veilsum.protocol.round.Protocol;
import org.veilsum.protocol.run.Journal;
import org.veilsum.protocol.run.Server;
import org.veilsum.protocol.twoserver.TwoServer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code veilsum helper}. */
@Command(
        name = "helper",
        description = "Run the second server of two-server, which holds the master key. Run it again to resume.")
public final class HelperCommand implements Callable<Integer> {
    private static final String KIND = "master key";

    @Spec
    private CommandSpec spec;

    @Mixin
    private StudyOptions study;

    @Mixin
    private ProxyOption proxy;

    @Mixin
    private RunOptions options;

    @Override
    public Integer call() throws IOException, Abort {
        Enrolment enrolment = Enrolment.in(study.folder(), PartyId.Role.HELPER);
        Agreement agreement = study.agreement(enrolment.roster());
        agreement.requirePart(PartyId.HELPER, Protocols.TWO_SERVER);
        Session.run(
                study.folder(),
                enrolment,
                agreement,
                options,
                spec.commandLine().getErr(),
                session -> {
                    Path keyFile = session.folder()
                            .resolve("master-key-"
                                    + Fingerprint.of(agreement.terms().study()) + ".json");
                    try (Database database = session.openDatabase()) {
                        Journal journal = new StoredJournal(database, session.resume(database, new byte[0]));
                        if (!journal.isFinished()) {
                            SafeModulus primes = primes(keyFile, session);
                            Protocol protocol = TwoServer.forHelper(
                                    Modulus.BITS, enrolment.keys().identity(), () -> primes);
                            session.dial(proxy.proxy(), Limits.DEFAULT, new Server(session.seat(protocol, journal)));
                        }
                    }
                    // Whoever took it later could open the uploads that the coordinator saw.
                    Files.deleteIfExists(keyFile);
                });
        spec.commandLine().getOut().println("The study is finished, and its master key is deleted.");
        return 0;
    }

    private static SafeModulus primes(Path file, Session session) throws IOException {
        if (!Files.exists(file)) {
            byte[] secret = Primes.search(session.narrator()::doing).toSecretBytes();
            DurableFile.replaceSecret(
                    file, Document.encode(Document.create(KIND).put("primes", secret)));
            session.narrator().log("master key made", "Made this study's master key.");
        }
        return Document.read(DurableFile.ownerOnly(file), KIND)
                .value("primes", secret -> SafeModulus.fromSecretBytes(secret, Modulus.BITS));
    }
}
