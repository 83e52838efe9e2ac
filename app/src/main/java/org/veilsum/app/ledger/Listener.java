package org.veilsum.app.ledger;

import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.veilsum.protocol.Abort;

/** Whoever waits while a party uses the ledger. A line is not repeated for some minutes. */
public final class Listener {
    private static final Duration REMINDER = Duration.ofMinutes(10);

    private final Consumer<String> progress;
    private final Consumer<String> audit;
    private final Supplier<Optional<Abort>> stop;
    private final Set<String> said = new HashSet<>();
    private Instant forgotten = Instant.now();

    /**
     * For a party with an audit log.
     *
     * @param stop why the party should wait no longer, once there is a reason
     */
    public Listener(Consumer<String> progress, Consumer<String> audit, Supplier<Optional<Abort>> stop) {
        this.progress = progress;
        this.audit = audit;
        this.stop = stop;
    }

    public Listener(Consumer<String> progress) {
        this(progress, _ -> {}, Optional::empty);
    }

    /** Says what the party is waiting for. */
    void say(String line) {
        if (isNew(line)) {
            progress.accept(line);
        }
    }

    /** Says what also belongs in the party's own record. */
    void log(String line) {
        if (isNew(line)) {
            audit.accept(line);
            progress.accept(line);
        }
    }

    void checkWanted() throws Abort {
        Optional<Abort> reason = stop.get();
        if (reason.isPresent()) {
            throw new Abort(Abort.Reason.STOPPED, reason.get().getMessage());
        }
    }

    private synchronized boolean isNew(String line) {
        if (Instant.now().isAfter(forgotten.plus(REMINDER))) {
            forgotten = Instant.now();
            said.clear();
        }
        return said.add(line);
    }
}
