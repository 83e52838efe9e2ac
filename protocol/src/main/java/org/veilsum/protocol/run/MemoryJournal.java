package org.veilsum.protocol.run;

import java.util.Optional;
import org.veilsum.protocol.Request;

/** A journal that lasts as long as the object: for runs in one process, and for an enclave, which stores nothing. */
public final class MemoryJournal implements Journal {
    private Optional<History> history = Optional.empty();
    private Optional<Pin> pin = Optional.empty();
    private boolean finished;

    @Override
    public Optional<History> history() {
        return history;
    }

    @Override
    public void save(History latest) {
        history = Optional.of(latest);
    }

    @Override
    public Optional<Pin> pin() {
        return pin;
    }

    @Override
    public void pin(Pin latest, Request request) {
        pin = Optional.of(latest);
    }

    @Override
    public boolean isFinished() {
        return finished;
    }

    @Override
    public void finish() {
        finished = true;
    }
}
