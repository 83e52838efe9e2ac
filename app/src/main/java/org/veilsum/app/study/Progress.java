package org.veilsum.app.study;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.veilsum.study.results.Round;

/** Prints the first round, any round whose sites have changed, and otherwise at most a line a second. */
public final class Progress implements Consumer<Round> {
    private static final long PAUSE_NANOS = 1_000_000_000;

    private final PrintWriter err;
    private int latest;
    private List<String> sites = List.of();
    private long printedAt;

    public Progress(PrintWriter err) {
        this.err = err;
    }

    @Override
    public synchronized void accept(Round round) {
        if (round.number() <= latest) {
            return;
        }
        latest = round.number();
        boolean changed = !round.sites().equals(sites);
        if (changed || System.nanoTime() - printedAt >= PAUSE_NANOS) {
            String loss = round.loss().isPresent()
                    ? String.format(Locale.ROOT, ", loss %.4g", round.loss().getAsDouble())
                    : "";
            err.println("Round " + latest + ": " + round.sites().size() + " sites"
                    + (changed ? " (" + String.join(", ", round.sites()) + ")" : "") + loss);
            printedAt = System.nanoTime();
        }
        sites = round.sites();
    }
}
