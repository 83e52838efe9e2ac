package org.veilsum.app.roles;

import java.util.Optional;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Request;
import org.veilsum.protocol.run.History;
import org.veilsum.protocol.run.Journal;

/** A journal whose party has a last word before each sum is promised to a set of sites. */
record GuardedJournal(Journal inner, Guard guard) implements Journal {
    /** Sees the promise first, and may refuse it. */
    @FunctionalInterface
    interface Guard {
        void admit(Pin pin, Request request) throws Abort;
    }

    @Override
    public Optional<History> history() {
        return inner.history();
    }

    @Override
    public void save(History history) {
        inner.save(history);
    }

    @Override
    public Optional<Pin> pin() {
        return inner.pin();
    }

    @Override
    public void pin(Pin pin, Request request) throws Abort {
        guard.admit(pin, request);
        inner.pin(pin, request);
    }

    @Override
    public boolean isFinished() {
        return inner.isFinished();
    }

    @Override
    public void finish() {
        inner.finish();
    }
}
