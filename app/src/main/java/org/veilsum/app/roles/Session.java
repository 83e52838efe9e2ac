package org.veilsum.app.roles;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.veilsum.app.Protocols;
import org.veilsum.app.audit.AuditLog;
import org.veilsum.app.dashboard.Dashboard;
import org.veilsum.app.enrol.Enrolment;
import org.veilsum.app.enrol.Fingerprint;
import org.veilsum.app.enrol.Keys;
import org.veilsum.app.enrol.Roster;
import org.veilsum.app.ledger.Listener;
import org.veilsum.app.ledger.Member;
import org.veilsum.app.link.Address;
import org.veilsum.app.link.CoordinatorLink;
import org.veilsum.app.link.Credentials;
import org.veilsum.app.link.Limits;
import org.veilsum.app.link.NetworkLink;
import org.veilsum.app.link.Proxy;
import org.veilsum.app.link.Settings;
import org.veilsum.app.link.SpokeLink;
import org.veilsum.app.status.Monitor;
import org.veilsum.app.status.Status;
import org.veilsum.app.status.StatusFile;
import org.veilsum.app.status.StatusServer;
import org.veilsum.app.store.Database;
import org.veilsum.app.store.DurableFile;
import org.veilsum.app.store.Folder;
import org.veilsum.app.store.StoredJournal;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Terms;
import org.veilsum.protocol.channel.Party;
import org.veilsum.protocol.round.Protocol;
import org.veilsum.protocol.run.Journal;
import org.veilsum.protocol.run.Seat;
import org.veilsum.study.file.Study;

/** One party's process for one study: it holds the folder, keeps the audit log and the status, and opens the link. */
final class Session {
    static final String SIMULATED = "The enclave is simulated: it hides nothing from the machine it runs on.";

    private static final Duration TICK = Duration.ofSeconds(1);
    private static final Duration EXPIRY_WARNING = Duration.ofDays(60);

    /** What a party does while it has its session. */
    @FunctionalInterface
    interface Work {
        void run(Session session) throws IOException, Abort;
    }

    private final Enrolment enrolment;
    private final Agreement agreement;
    private final Folder folder;
    private final Path scratch;
    private final AuditLog audit;
    private final Optional<Duration> giveUp;
    private final List<PartyId> peers;
    private final Monitor monitor;
    private final Narrator narrator;
    private volatile @Nullable NetworkLink link;
    private volatile @Nullable Abort gaveUp;

    private Session(
            Enrolment enrolment,
            Agreement agreement,
            Folder folder,
            AuditLog audit,
            RunOptions options,
            PrintWriter err)
            throws IOException {
        this.enrolment = enrolment;
        this.agreement = agreement;
        this.folder = folder;
        this.audit = audit;
        scratch = folder.scratch();
        giveUp = options.giveUp();
        PartyId self = enrolment.keys().id();
        peers = self.equals(PartyId.COORDINATOR) ? callers(agreement) : List.of(PartyId.COORDINATOR);
        monitor = new Monitor(
                new Status.Subject(
                        self,
                        agreement.study().name(),
                        agreement.hash().text(),
                        agreement.protocol().toString()),
                peers,
                agreement.study().privacy());
        narrator = new Narrator(monitor, audit, err);
    }

    private static List<PartyId> callers(Agreement agreement) {
        List<PartyId> callers = new ArrayList<>(agreement.terms().roster().keySet());
        callers.remove(PartyId.DEALER);
        if (agreement.protocol().protocol() == Protocols.ENCLAVE) {
            callers.add(PartyId.ENCLAVE);
        }
        return callers;
    }

    /** Does the work, and records in the audit log and the status how it ended. */
    static void run(Path path, Enrolment enrolment, Agreement agreement, RunOptions options, PrintWriter err, Work work)
            throws IOException, Abort {
        try (Folder folder = Folder.hold(path);
                AuditLog audit = AuditLog.open(folder, enrolment.keys().identity())) {
            Session session = new Session(enrolment, agreement, folder, audit, options, err);
            try (StatusServer server = new StatusServer(options.status(), session.monitor::status)) {
                Dashboard.serve(server, session.monitor::status);
                session.watched(work, server);
            }
            err.println("Audit log head: " + audit.head().hash());
        }
    }

    private void watched(Work work, StatusServer server) throws IOException, Abort {
        StatusFile file = new StatusFile(folder, server.url());
        announce(server);
        try (ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor()) {
            Future<?> ticks = clock.scheduleWithFixedDelay(() -> tick(file), 0, TICK.toMillis(), TimeUnit.MILLISECONDS);
            try {
                work.run(this);
                end(Status.State.FINISHED, "The study is finished.");
            } catch (IOException | Abort | RuntimeException e) {
                // A complaint about a data file may quote a cell, and the log and the status are for showing to others.
                end(
                        Status.State.FAILED,
                        e instanceof Abort
                                ? String.valueOf(e.getMessage())
                                : "A local fault; see the party's own output.");
                throw e;
            } finally {
                ticks.cancel(false);
            }
        } finally {
            file.write(monitor.status());
        }
    }

    private void announce(StatusServer server) {
        PartyId self = enrolment.keys().id();
        audit.add(
                "run started",
                agreement
                        .details()
                        .put("roster", enrolment.roster().fingerprint().text()));
        narrator.say(self + " in " + agreement.study().name() + " under " + agreement.protocol() + ", study hash "
                + agreement.hash() + ". Dashboard: " + server.url() + "/ Status: " + server.url() + "/status");
        Instant expiry = enrolment.roster().member(self).expiry();
        if (expiry.isBefore(Instant.now().plus(EXPIRY_WARNING))) {
            narrator.say(
                    "This party's certificate ends at " + expiry + ". The lead renews it with 'veilsum enrol renew'.");
        }
    }

    private void end(Status.State how, String why) {
        narrator.fallSilent();
        monitor.end(how, Narrator.printable(why));
        audit.add("run " + how, AuditLog.details().put("detail", why));
    }

    private void tick(StatusFile file) {
        Status status = monitor.status();
        NetworkLink open = link;
        if (open != null
                && giveUp.filter(limit ->
                                Instant.now().isAfter(status.progressed().plus(limit)))
                        .isPresent()) {
            gaveUp = new Abort(Abort.Reason.TOO_FEW, "gave up, as --give-up asks. " + status.detail());
            open.close();
        }
        try {
            file.write(status);
        } catch (IOException e) {
            narrator.say("The status cannot be saved: " + e.getMessage());
        }
    }

    Agreement agreement() {
        return agreement;
    }

    Folder folder() {
        return folder;
    }

    Monitor monitor() {
        return monitor;
    }

    Narrator narrator() {
        return narrator;
    }

    AuditLog audit() {
        return audit;
    }

    /** This party's access to the ledger, if the study has one. It speaks also after the narrator has fallen silent. */
    Optional<Member> ledger(PrintWriter err) throws IOException {
        Optional<Study.Ledger> settings = agreement.study().ledger();
        if (settings.isEmpty()) {
            return Optional.empty();
        }
        Listener listener = new Listener(
                err::println,
                line -> audit.add("ledger", AuditLog.details().put("detail", line)),
                () -> Optional.ofNullable(gaveUp));
        return Optional.of(
                new Member(settings.get(), agreement.terms(), enrolment.keys().id(), folder.path(), listener));
    }

    Database openDatabase() throws IOException {
        return Database.open(folder, scratch);
    }

    StoredJournal.Run resume(Database database, byte[] data) {
        Terms terms = agreement.terms();
        // A study that waits has promised its sums to one set, and a private one scales its noise by the number of
        // sites.
        boolean fixed = terms.waits() || agreement.study().privacy().isPresent();
        return StoredJournal.Run.of(
                database, terms.study(), agreement.study().name(), data, fixed ? terms.sites() : List.of());
    }

    Seat seat(Protocol protocol, Journal journal) {
        return seat(protocol, journal, Optional.empty());
    }

    Seat seat(Protocol protocol, Journal journal, Optional<OneSetRule> rule) {
        if (Files.exists(simulatedMark())) {
            simulated();
        }
        journal.pin()
                .ifPresent(pin -> narrator.say(
                        journal.isFinished()
                                ? "This study has finished here before. To run it afresh, give it a new name."
                                : "Resuming at sum " + (pin.index() + 1) + "."));
        Journal guarded = new GuardedJournal(journal, (pin, request) -> {
            if (rule.isPresent()) {
                rule.get().admit(pin.contributors(), request);
            }
            narrator.promised(pin, request);
        });
        return new Seat(agreement.terms(), protocol, guarded, narrator::tell);
    }

    /** From now on every output of this study says so, also after a restart or a move to real hardware. */
    synchronized void simulated() {
        if (monitor.caveat().isEmpty()) {
            try {
                DurableFile.replace(simulatedMark(), new byte[0]);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            monitor.caveat(SIMULATED);
            narrator.log("enclave simulated", SIMULATED);
        }
    }

    private Path simulatedMark() {
        return folder.resolve("simulated")
                .resolve(Fingerprint.of(agreement.terms().study()).text());
    }

    Optional<String> caveat() {
        return monitor.caveat();
    }

    <R> R serve(Address bind, Party<R> party) throws IOException, Abort {
        CoordinatorLink listening = CoordinatorLink.listen(bind, settings(Limits.DEFAULT));
        narrator.say("Listening on " + bind + "; the others dial "
                + enrolment.roster().address() + ".");
        return over(listening, party);
    }

    <R> R dial(Optional<Proxy> proxy, Limits limits, Party<R> party) throws Abort {
        return over(SpokeLink.dial(enrolment.roster().address(), proxy, settings(limits)), party);
    }

    private <R> R over(NetworkLink opened, Party<R> party) throws Abort {
        try (opened) {
            monitor.watch(opened::traffic);
            link = opened;
            R result = party.run(opened);
            narrator.fallSilent();
            return result;
        } catch (Abort e) {
            Abort cause = Objects.requireNonNullElse(gaveUp, e);

            throw new Abort(cause.reason(), Narrator.printable(cause.getMessage()));
        } finally {
            link = null;
        }
    }

    private Settings settings(Limits limits) {
        Roster roster = enrolment.roster();
        Keys keys = enrolment.keys();
        Doorkeeper gate = new Doorkeeper(
                keys.id(), roster, peers, agreement.terms(), caveat().isPresent(), monitor, this::simulated);
        Credentials credentials =
                new Credentials(keys.tls(), List.of(roster.member(keys.id()).certificate()), roster.authority());
        return new Settings(credentials, gate.greeting(), gate, scratch.resolve("spool"), narrator::tell, limits);
    }
}
