package org.veilsum.app.roles;

import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.veilsum.app.audit.AuditLog;
import org.veilsum.app.link.Notice;
import org.veilsum.app.status.Monitor;
import org.veilsum.app.study.Progress;
import org.veilsum.protocol.Event;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Request;
import org.veilsum.protocol.run.Journal;
import org.veilsum.study.results.Round;
import tools.jackson.databind.node.ObjectNode;

/** Passes what happens in a run to the status, the terminal and the audit log, and does not say one thing over and over. */
final class Narrator {
    /** A line is repeated only after this long, or once the study has moved on. */
    private static final Duration REMINDER = Duration.ofMinutes(10);

    /** Bounds what callers from outside can make this party remember and write between reminders. */
    private static final int MOST_LINES = 1000;

    private final Monitor monitor;
    private final AuditLog audit;
    private final PrintWriter err;
    private final Progress progress;
    private final Set<String> said = new HashSet<>();
    private final Set<String> turnedAway = new HashSet<>();
    private final Set<String> strangers = new HashSet<>();
    private Instant forgotten = Instant.now();
    private boolean silent;

    Narrator(Monitor monitor, AuditLog audit, PrintWriter err) {
        this.monitor = monitor;
        this.audit = audit;
        this.err = err;
        progress = new Progress(err);
    }

    void tell(Event event) {
        monitor.accept(event);
        switch (event) {
            case Event.Waiting _ -> monitor.waiting().ifPresent(this::say);
            case Event.Excluded(PartyId party, String why) ->
                log("party excluded", "Left " + party + " out of this attempt: " + why);
            case Event.Retrying(String why) -> {
                if (monitor.waiting().isEmpty()) {
                    say("Trying again: " + why);
                }
            }
            case Event.Keyed(List<PartyId> sites) ->
                log("keys made", "Made new keys among " + PartyId.names(sites) + ".");
            case Event.CaughtUp(Set<PartyId> sites) ->
                log("caught up", "Brought " + PartyId.names(sites) + " up to date.");
            case Event.Summed _ -> movedOn();
            case Event.Cancelled(long index, Request request) ->
                log(
                        "sum called off",
                        "Called off sum " + (index + 1) + " (" + request.label() + "), as a site is absent.");
        }
    }

    void tell(Notice notice) {
        monitor.accept(notice);
        switch (notice) {
            case Notice.Connected(PartyId peer) -> say("Connected with " + peer + ".");
            case Notice.Disconnected(PartyId peer, String why) -> say("Lost " + peer + ": " + why);
            case Notice.TurnedAway(String caller, String why, Optional<String> strangerKind) ->
                strangerKind.ifPresentOrElse(kind -> stranger(caller, why, kind), () -> turnedAway(caller, why));
            case Notice.Waiting(String why, boolean refused) ->
                say((refused
                                ? "Refused, and trying on until somebody puts it right: "
                                : "Waiting for the coordinator: ")
                        + why);
        }
    }

    void tell(Round round) {
        monitor.trained(round);
        progress.accept(round);
    }

    void doing(String slowWork) {
        monitor.doing(slowWork);
        say(slowWork);
    }

    /** Logs a sum's set of sites before this party gives anything for it. */
    void promised(Journal.Pin pin, Request request) {
        if (pin.contributors().isEmpty()) {
            return;
        }
        ObjectNode details = AuditLog.details()
                .put("sum", pin.index() + 1)
                .put("round", request.round())
                .put("of", request.label())
                .put("values", request.length());
        pin.contributors().stream().map(PartyId::name).forEach(details.putArray("sites")::add);
        audit.add("release", details);
        monitor.summing(pin.index(), request, pin.contributors());
        movedOn();
    }

    /** As {@link #say}, and what is said also goes into the audit log. */
    synchronized void log(String event, String line) {
        if (isNew(said, line)) {
            write(event, line);
        }
    }

    synchronized void say(String line) {
        if (isNew(said, line)) {
            err.println(printable(line));
        }
    }

    /** A caller's port differs each time, so only its reason counts, and progress does not make that new. */
    private synchronized void turnedAway(String caller, String why) {
        if (isNew(turnedAway, why)) {
            write("caller refused", "Refused " + caller + ": " + why);
        }
    }

    /** Anyone can be a stranger, so its own words stay out of the audit log, and it uses up no other caller's lines. */
    private synchronized void stranger(String caller, String why, String kind) {
        if (isNew(strangers, kind)) {
            audit.add("caller refused", AuditLog.details().put("detail", "Refused " + caller + ": " + kind));
            err.println(printable("Refused " + caller + ": " + why));
        }
    }

    private void write(String event, String line) {
        audit.add(event, AuditLog.details().put("detail", line));
        err.println(printable(line));
    }

    private synchronized void movedOn() {
        said.clear();
    }

    /** The connections that end with the run are no news. */
    synchronized void fallSilent() {
        silent = true;
    }

    private boolean isNew(Set<String> known, String line) {
        if (Instant.now().isAfter(forgotten.plus(REMINDER))) {
            forgotten = Instant.now();
            said.clear();
            turnedAway.clear();
            strangers.clear();
        }
        return !silent && known.size() < MOST_LINES && known.add(line);
    }

    /** Some reasons quote another party, whose text must not drive this one's terminal. */
    static String printable(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }
}
