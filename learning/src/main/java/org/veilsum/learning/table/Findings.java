package org.veilsum.learning.table;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.veilsum.learning.BadInput;

/** What reading one file turned up: problems, which stop a study, and notes on what was passed over. */
public final class Findings {
    private static final int SHOWN = 5;
    private static final int MAX_NOTES = 20;

    private record Problem(int line, String text) {}

    private final Path file;
    private final int limit;
    private final List<Problem> problems = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private long problemCount;
    private long noteCount;

    /** Keeps the few problems that {@link #throwIfAny} shows. */
    public Findings(Path file) {
        this(file, SHOWN);
    }

    /** Keeps the text of up to {@code limit} problems, and counts the rest. */
    public Findings(Path file, int limit) {
        this.file = file;
        this.limit = limit;
    }

    /** A problem with no line. */
    public void problem(String message) {
        add(0, () -> ": " + message);
    }

    void problem(int line, String message) {
        add(line, () -> ", line " + line + ": " + message);
    }

    public void problem(int line, String column, Supplier<String> message) {
        add(line, () -> ", line " + line + ", column " + Spelling.quote(column) + ": " + message.get());
    }

    private void add(int line, Supplier<String> text) {
        if (problemCount++ < limit) {
            problems.add(new Problem(line, file + text.get()));
        }
    }

    public void note(String message) {
        if (noteCount++ < MAX_NOTES) {
            notes.add(message);
        }
    }

    public long problemCount() {
        return problemCount;
    }

    /** The problems by line, each naming the file. */
    public List<String> problems() {
        return withRest(kept(), problemCount);
    }

    private List<String> kept() {
        return problems.stream()
                .sorted(Comparator.comparingInt(Problem::line))
                .map(Problem::text)
                .toList();
    }

    public List<String> notes() {
        return withRest(notes, noteCount);
    }

    private static List<String> withRest(List<String> kept, long count) {
        List<String> lines = new ArrayList<>(kept);
        if (count > kept.size()) {
            lines.add("... and " + (count - kept.size()) + " more.");
        }
        return lines;
    }

    public void throwIfAny() {
        if (problemCount > 0) {
            String more = file + " has " + problemCount + " problems; 'veilsum check' lists them all. Among them:\n";
            throw new BadInput((problemCount > limit ? more : "") + String.join("\n", kept()));
        }
    }
}
