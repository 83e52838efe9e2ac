package org.veilsum.app.roles;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.veilsum.app.Protocols;
import org.veilsum.app.enrol.Enrolment;
import org.veilsum.app.link.Limits;
import org.veilsum.app.sgx.GraminePlatform;
import org.veilsum.crypto.Processor;
import org.veilsum.crypto.residue.Modulus;
import org.veilsum.crypto.residue.SafeModulus;
import org.veilsum.learning.BadInput;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.attestation.Platform;
import org.veilsum.protocol.attestation.SimulatedPlatform;
import org.veilsum.protocol.enclave.EnclaveProtocol;
import org.veilsum.protocol.masterkey.Primes;
import org.veilsum.protocol.round.Protocol;
import org.veilsum.protocol.run.MemoryJournal;
import org.veilsum.protocol.run.Server;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/**
 * {@code veilsum enclave}. The host can read and change the whole folder, so nothing there is trusted: the terms that it
 * gives are attested to the sites, and its keys serve only to reach the coordinator and to sign the host's own log.
 */
@Command(
        name = "enclave",
        description = "Run the enclave of the enclave protocol, under Gramine. It stores no secret of the study.")
public final class EnclaveCommand implements Callable<Integer> {
    /** No spool: the host could change a message on disk after it was checked and before it is decrypted. */
    private static final Limits IN_MEMORY = new Limits(
            Limits.DEFAULT.heartbeat(),
            Limits.DEFAULT.silence(),
            Runtime.getRuntime().maxMemory() / 2,
            0);

    @Spec
    private CommandSpec spec;

    @Mixin
    private StudyOptions study;

    @Option(
            names = "--simulated",
            description = "Run without SGX. This hides nothing from the machine, and sites refuse it by default.")
    private boolean simulated;

    @Mixin
    private ProxyOption proxy;

    @Mixin
    private RunOptions options;

    @Override
    public Integer call() throws IOException, Abort {
        Enrolment enrolment = Enrolment.in(study.folder(), PartyId.Role.ENCLAVE);
        Agreement agreement = study.agreement(enrolment.roster());
        agreement.requirePart(PartyId.ENCLAVE, Protocols.ENCLAVE);
        Platform platform = simulated
                ? new SimulatedPlatform()
                : GraminePlatform.open(study.folder().resolve("collateral.json"));
        // The host can switch the vector unit off without changing the measurement.
        if (!simulated && !Processor.fusesVectors()) {
            throw new BadInput(
                    "this enclave has no fused vector arithmetic, without which its timing depends on the master key");
        }
        Session.run(
                study.folder(),
                enrolment,
                agreement,
                options,
                spec.commandLine().getErr(),
                session -> {
                    if (simulated) {
                        session.simulated();
                    }
                    SafeModulus primes = Primes.search(session.narrator()::doing);
                    Protocol protocol = EnclaveProtocol.forEnclave(Modulus.BITS, platform, () -> primes);
                    session.dial(proxy.proxy(), IN_MEMORY, new Server(session.seat(protocol, new MemoryJournal())));
                    spec.commandLine().getOut().println("The study is finished.");
                    session.caveat().ifPresent(spec.commandLine().getOut()::println);
                });
        return 0;
    }
}
