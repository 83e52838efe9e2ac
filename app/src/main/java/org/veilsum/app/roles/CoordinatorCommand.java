package org.veilsum.app.roles;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.veilsum.app.Protocols;
import org.veilsum.app.enrol.Enrolment;
import org.veilsum.app.ledger.Member;
import org.veilsum.app.link.Address;
import org.veilsum.app.link.Limits;
import org.veilsum.app.status.StatusServer;
import org.veilsum.app.store.Database;
import org.veilsum.app.store.DurableFile;
import org.veilsum.app.store.StoredJournal;
import org.veilsum.crypto.Malformed;
import org.veilsum.crypto.residue.Modulus;
import org.veilsum.learning.BadInput;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Program;
import org.veilsum.protocol.Terms;
import org.veilsum.protocol.channel.Patience;
import org.veilsum.protocol.enclave.EnclaveProtocol;
import org.veilsum.protocol.lattice.ThresholdLattice;
import org.veilsum.protocol.paillier.Deal;
import org.veilsum.protocol.paillier.ThresholdPaillier;
import org.veilsum.protocol.round.Protocol;
import org.veilsum.protocol.run.Coordinator;
import org.veilsum.protocol.run.Journal;
import org.veilsum.protocol.twoserver.TwoServer;
import org.veilsum.study.Plan;
import org.veilsum.study.StudyProgram;
import org.veilsum.study.external.ExternalOutcome;
import org.veilsum.study.external.ExternalProgram;
import org.veilsum.study.results.Outcome;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code veilsum coordinator}. */
@Command(
        name = "coordinator",
        description = "Run the study's coordinator, which every other party dials. Run it again to resume.")
public final class CoordinatorCommand implements Callable<Integer> {
    private static final Duration PAUSE = Duration.ofSeconds(1);

    @Spec
    private CommandSpec spec;

    @Mixin
    private StudyOptions study;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description =
                    "The folder for the results. Not needed under enclave and two-server, which give them to sites alone.")
    private @Nullable Path out;

    @Option(
            names = "--listen",
            paramLabel = "HOST:PORT",
            description = "The local address to listen on. Default: the roster's port, on every interface.")
    private @Nullable String listen;

    @Option(
            names = "--deal",
            paramLabel = "FILE",
            description = "Under threshold-paillier, the file that the dealer made.")
    private @Nullable Path deal;

    @Option(
            names = "--absence",
            paramLabel = "TIME",
            converter = RunOptions.Time.class,
            description = "With dropouts: continue, how long a site may be away before the study goes on. Default: 5m.")
    private Duration absence = Duration.ofMinutes(5);

    @Option(
            names = "--step-timeout",
            paramLabel = "TIME",
            converter = RunOptions.Time.class,
            description = "How long a connected party may take over one step, local training included. Default: 6h.")
    private Duration step = Duration.ofHours(6);

    @Mixin
    private RunOptions options;

    @Override
    public Integer call() throws IOException, Abort {
        Enrolment enrolment = Enrolment.in(study.folder(), PartyId.Role.COORDINATOR);
        Agreement agreement = study.agreement(enrolment.roster());
        Protocol protocol = protocol(agreement);
        if (protocol.coordinatorLearnsSum() && out == null) {
            throw new BadInput("say where the results go, with --out DIR");
        }
        if (step.isZero()) {
            throw new BadInput("--step-timeout must be longer than 0s");
        }
        Address bind = bind(enrolment.roster().address());
        Session.run(
                study.folder(),
                enrolment,
                agreement,
                options,
                spec.commandLine().getErr(),
                session -> {
                    Optional<Member> ledger = session.ledger(spec.commandLine().getErr());
                    if (ledger.isPresent()) {
                        ledger.get().coordinate(books -> run(session, new ThresholdLattice(books), bind));
                    } else {
                        run(session, protocol, bind);
                    }
                });
        return 0;
    }

    private void run(Session session, Protocol protocol, Address bind) throws IOException, Abort {
        Optional<Results> results = out != null && protocol.coordinatorLearnsSum()
                ? Optional.of(Results.open(session, protocol, out, List.of()))
                : Optional.empty();
        Plan plan = session.agreement().plan();
        Narrator narrator = session.narrator();
        PrintWriter text = spec.commandLine().getOut();
        if (plan.study().isExternal()) {
            Program<ExternalOutcome> program =
                    ExternalProgram.atCoordinator(plan.study(), narrator::tell, narrator::say);
            serve(
                            session,
                            protocol,
                            bind,
                            results.map(own -> own.savingExternal(program)).orElse(program))
                    .ifPresent(outcome -> results.orElseThrow().print(outcome, text));
        } else {
            Program<Outcome> program = new StudyProgram(plan, PartyId.COORDINATOR, Optional.empty(), narrator::tell);
            Optional<Outcome> outcome = serve(
                    session,
                    protocol,
                    bind,
                    results.map(own -> own.saving(program)).orElse(program));
            if (outcome.isPresent()) {
                results.orElseThrow().print(outcome.get(), Optional.empty(), text);
            }
        }
        if (results.isEmpty()) {
            text.println("The study is finished. Under " + protocol.name() + " only the sites have its results.");
            session.caveat().ifPresent(text::println);
        }
        // With a ledger the process stays on, until its bond is free.
        text.flush();
    }

    private <R> Optional<R> serve(Session session, Protocol protocol, Address bind, Program<R> program)
            throws IOException, Abort {
        try (Database database = session.openDatabase()) {
            Journal journal = new StoredJournal(database, session.resume(database, new byte[0]));
            // After the end, roll calls are only for a party that missed the goodbye, and is then dialling already.
            Duration wait =
                    journal.isFinished() ? Collections.min(List.of(absence, Limits.DEFAULT.heartbeat())) : absence;
            return session.serve(
                    bind,
                    new Coordinator<>(
                            session.seat(protocol, journal), new Patience(wait, step, PAUSE, Long.MAX_VALUE), program));
        }
    }

    /** A roster that sends everyone to loopback is a rehearsal on one machine, which nobody else need reach. */
    private Address bind(Address published) {
        if (listen != null) {
            return Address.parse(listen);
        }
        return StatusServer.isLoopback(published) ? published : new Address("0.0.0.0", published.port());
    }

    private Protocol protocol(Agreement agreement) throws IOException {
        if (deal != null) {
            agreement.requirePart(PartyId.DEALER, Protocols.THRESHOLD_PAILLIER);
        }
        return switch (agreement.protocol().protocol()) {
            case THRESHOLD_LATTICE -> new ThresholdLattice();
            case ENCLAVE -> EnclaveProtocol.forCoordinator(Modulus.BITS);
            case TWO_SERVER -> TwoServer.forMember(Modulus.BITS);
            case FUNCTIONAL -> agreement.protocol().functional();
            case THRESHOLD_PAILLIER -> ThresholdPaillier.atCoordinator(deal(agreement.terms()));
            case PLAIN -> throw Agreement.plainRefused();
        };
    }

    private Deal deal(Terms terms) throws IOException {
        if (deal == null) {
            throw new BadInput("threshold-paillier needs --deal FILE, which the dealer makes with 'veilsum dealer'");
        }
        try {
            return Deal.decode(DurableFile.read(deal, 1), terms, Modulus.BITS);
        } catch (Malformed e) {
            throw new BadInput(deal + ": " + e.getMessage(), e);
        }
    }
}
