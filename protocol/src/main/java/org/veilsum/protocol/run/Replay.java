package org.veilsum.protocol.run;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Program;
import org.veilsum.protocol.Request;
import org.veilsum.protocol.SecureSum;
import org.veilsum.protocol.Sum;
import org.veilsum.protocol.Terms;
import org.veilsum.protocol.round.Task;

/** Runs a program over a history: sums that the history holds are answered from it, and the rest are made live. */
final class Replay {
    /** The part of a party that talks to the others. */
    interface Live {
        /** Returns after calling {@link Replay#advance} once. */
        void sum(Task task, Supplier<int[]> input) throws Abort;

        /** The program has returned. */
        void finish() throws Abort;
    }

    /** Unwinds the program when the history under it has been replaced. */
    private static final class Restart extends RuntimeException {
        private static final long serialVersionUID = 1;

        Restart() {
            super(null, null, false, false);
        }
    }

    private final Seat seat;
    /** As of the last outcome, so that this outcome can still be taken back. */
    private History saved;
    /** The same, or the checkpoint that the program has made since. */
    private History current;

    private @Nullable Seen seen;

    Replay(Seat seat) {
        this.seat = seat;
        saved = seat.journal().history().orElseGet(() -> History.start(seat.terms()));
        current = saved;
    }

    History history() {
        return current;
    }

    <R> R run(Program<R> program, Live live) throws Abort {
        while (true) {
            try {
                R result = program.run(new Sums(live), current.checkpoint());
                live.finish();
                return result;
            } catch (Restart _) {
                // The loop runs the program again over the new history.
            }
        }
    }

    /** The outcome of a sum that this party has already seen one of, and then stepped back from. */
    private record Seen(long index, Optional<Sum> outcome) {}

    /**
     * A sum that is redone is over the same values, so its outcome is the same. A coordinator that could have a site try
     * out several would learn from what the site asks for next.
     */
    void advance(Request request, Optional<Sum> outcome) throws Abort {
        History longer = current.plus(outcome, request.length());
        if (seen != null && seen.index() == current.index()) {
            Abort.check(
                    Arrays.equals(
                            values(seen.outcome()),
                            values(longer.entries().getLast().outcome())),
                    "the " + request.label() + " were summed again, and came out differently");
        }
        seen = null;
        save(longer);
    }

    private static int[] values(Optional<Sum> outcome) {
        return outcome.map(Sum::values).orElseGet(() -> new int[0]);
    }

    /** The history without its last outcome, if this party may still go back to it. */
    Optional<History> previous() {
        return saved.entries().isEmpty() || !seat.mayReturnTo(saved.index() - 1)
                ? Optional.empty()
                : Optional.of(saved.withoutLast());
    }

    /** Replaces the history, and does not return: the program starts again from it. */
    void restartFrom(History history) {
        long undone = history.index() - saved.base();
        if (undone >= 0 && undone < saved.entries().size()) {
            seen = new Seen(history.index(), saved.entries().get((int) undone).outcome());
        }
        save(history);
        throw new Restart();
    }

    private void save(History history) {
        seat.journal().save(history);
        saved = history;
        current = history;
    }

    private final class Sums implements SecureSum {
        private final Live live;
        private final Deque<History.Entry> recorded = new ArrayDeque<>(current.entries());

        Sums(Live live) {
            this.live = live;
        }

        @Override
        public Terms terms() {
            return seat.terms();
        }

        @Override
        public Optional<Sum> sum(Request request, Supplier<int[]> input) throws Abort {
            if (!recorded.isEmpty()) {
                Optional<Sum> outcome = recorded.removeFirst().outcome();
                Abort.check(
                        outcome.map(sum -> sum.values().length == request.length())
                                .orElse(true),
                        "the saved state does not fit this study's " + request.label());
                return outcome;
            }
            live.sum(new Task(current.position(), request), input);
            return current.entries().getLast().outcome();
        }

        @Override
        public void checkpoint(byte[] state) {
            if (recorded.isEmpty()) {
                current = current.withCheckpoint(state);
            }
        }
    }
}
