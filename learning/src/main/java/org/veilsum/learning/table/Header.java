package org.veilsum.learning.table;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The row that names the columns. It is found by the names being looked for, so titles above it do no harm. */
final class Header {
    /** How many rows from the top are searched. */
    static final int SEARCHED = 100;

    static final int ABSENT = -1;

    /** Orders the headers of rival readings of a file, the likeliest last. */
    static final Comparator<Header> LIKELIHOOD =
            Comparator.<Header>comparingInt(header -> header.score).thenComparingInt(header -> header.row.filled());

    private final Row row;
    private final List<String> names;
    private final Map<String, List<Integer>> cells = new HashMap<>();
    private final int score;
    private final boolean complete;

    private Header(Row row, Set<String> wanted, int widest) {
        this.row = row;
        this.names = row.texts().stream().map(Spelling::tidy).toList();
        for (int cell = 0; cell < names.size(); cell++) {
            cells.computeIfAbsent(Spelling.foldName(names.get(cell)), _ -> new ArrayList<>())
                    .add(cell);
        }
        int matches = (int) wanted.stream().filter(cells::containsKey).count();
        // A title or a line of export details can hold a column's name too, but is narrower than the table.
        boolean wide = row.filled() >= 2 && 2 * row.filled() > widest;
        this.score = 2 * matches + (wide ? 1 : 0);
        this.complete = wide && matches == wanted.size();
    }

    /** The first of the rows that hold most of the names; an empty header when there are no rows. */
    static Header find(List<Row> top, List<String> names) {
        Set<String> wanted = names.stream().map(Spelling::foldName).collect(Collectors.toSet());
        int widest = top.stream().mapToInt(Row::filled).max().orElse(0);
        Header best = new Header(top.isEmpty() ? new Row() : top.getFirst(), wanted, widest);
        for (int i = 1; i < top.size() && !best.complete; i++) {
            Header next = new Header(top.get(i), wanted, widest);
            best = next.score > best.score ? next : best;
        }
        return best;
    }

    /** Whether it has every name that was looked for, and is as wide as a header should be. */
    boolean isComplete() {
        return complete;
    }

    /** Whether it has any name that was looked for. */
    boolean isFound() {
        return score >= 2;
    }

    int line() {
        return row.line();
    }

    /** Each cell's name, empty where there is none. */
    List<String> names() {
        return names;
    }

    /** The cells that go by this name: those spelt exactly so, or else those spelt like it. */
    List<Integer> cellsNamed(String name) {
        List<Integer> alike = cells.getOrDefault(Spelling.foldName(name), List.of());
        List<Integer> exact =
                alike.stream().filter(cell -> names.get(cell).equals(name)).toList();
        return exact.isEmpty() ? alike : exact;
    }

    /** The cell of each name. One that is missing or not unique is reported and {@link #ABSENT}. */
    int[] locate(List<String> wanted, Findings findings) {
        int[] located = new int[wanted.size()];
        Map<Integer, String> taken = new HashMap<>();
        for (int i = 0; i < located.length; i++) {
            String name = wanted.get(i);
            List<Integer> found = cellsNamed(name);
            String rival = found.size() == 1 ? taken.putIfAbsent(found.getFirst(), name) : null;
            located[i] = found.size() == 1 && rival == null ? found.getFirst() : ABSENT;
            if (found.isEmpty()) {
                findings.problem(line(), name, () -> "missing from the header." + advice(name, wanted));
            } else if (found.size() > 1) {
                findings.problem(
                        line(),
                        name,
                        () -> "the header has this name twice, in cells " + (found.get(0) + 1) + " and "
                                + (found.get(1) + 1) + ". Rename or remove one.");
            } else if (rival != null) {
                findings.problem(
                        line(),
                        name,
                        () -> "the header has one column for both this and " + Spelling.quote(rival) + ".");
            }
        }
        return located;
    }

    private String advice(String name, List<String> wanted) {
        List<String> spare = new ArrayList<>(names);
        spare.removeAll(Set.copyOf(wanted));
        return Spelling.nearest(name, spare)
                        .map(near -> " The nearest name there is " + Spelling.quote(near) + ".")
                        .orElse("")
                + Spelling.encodingAdvice(String.join("", spare));
    }
}
