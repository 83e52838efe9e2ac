package org.veilsum.learning.table;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Picks the data rows out of what stands below the header, and notes each row that it passes over. Totals and notes
 * count as such only at the end of the table, so a row that looks like one is held until the next data row or the end.
 */
final class Body {
    private static final Pattern TOTAL = Pattern.compile(
            "(grand |sub-? ?)?(totals?|totale|totaal|sum|summe|somme|gesamt|mean|average|median|count|合计|总计|合計|итого)"
                    + "( patients| rows| records)? ?(:.*|\\(.*\\))?");

    /** Alone, these may be a name or a state. After a row of totals they are more totals. */
    private static final Pattern STATISTIC = Pattern.compile("(n|sd|std|stdev|min|max|minimum|maximum):?");

    /** From this many short rows on, leaving off empty cells at the end is taken for the exporter's habit. */
    private static final int HABIT = 3;

    private static final int MAX_HELD = 200;

    private final Header header;
    private final List<String> names;
    private final int width;
    private final boolean grid;
    private final BiPredicate<Integer, String> listed;
    private final Findings findings;
    private final Consumer<Row> data;
    private final Numeral numeral = new Numeral();
    private final List<Row> held = new ArrayList<>();
    private final Set<String> ordinary = new HashSet<>();
    private final List<Row> shortRows = new ArrayList<>();
    private long passed;
    private long shortCount;
    private int lastDataLine;

    private Body(Source source, BiPredicate<Integer, String> listed, Findings findings, Consumer<Row> data) {
        this.header = source.header();
        this.names = header.names().stream().map(Spelling::fold).toList();
        int named = names.size();
        while (names.get(named - 1).isEmpty()) {
            named--;
        }
        this.width = named;
        this.grid = source.separator() == Source.GRID;
        this.listed = listed;
        this.findings = findings;
        this.data = data;
    }

    /** Passes on each data row. {@code listed} says whether a text is a category of the column in that cell. */
    static void scan(Source source, BiPredicate<Integer, String> listed, Findings findings, Consumer<Row> data) {
        Body body = new Body(source, listed, findings, data);
        source.scan(body::accept);
        body.finish();
    }

    private void accept(Row row) {
        if (row.line() <= header.line() || row.filled() == 0) {
            return;
        }
        if (passed == 0 && !held.isEmpty()) {
            decideFirstRow(row);
        }
        char initial = row.initial(row.firstFilled());
        if ((initial <= '9' && initial >= '+' && !isSparse(row) && passed > 0) || isData(row)) {
            release();
            pass(row);
        }
    }

    private void decideFirstRow(Row next) {
        if (isUnits(held.getFirst(), next)) {
            skip(held.removeFirst(), "a row of units");
        } else {
            release();
        }
    }

    /** Skips or holds the row unless it is plainly data. */
    private boolean isData(Row row) {
        String first = firstText(row);
        if (repeatsHeader(row, first)) {
            skip(row, "the header again");
        } else if (isSparse(row) && (first.startsWith("# ") || first.equals("#"))) {
            skip(row, "a comment");
        } else if (first.startsWith("sub") && isTotal(row, first)) {
            skip(row, "a subtotal");
        } else if (held.size() < MAX_HELD && (isAside(row, first) || passed == 0)) {
            // The first row waits too: only the second shows whether it holds units.
            held.add(row.copy());
        } else {
            return true;
        }
        return false;
    }

    /** Whether a row starts with a word such as "Total". */
    static boolean startsLikeTotals(Row row) {
        return Character.isLetter(row.initial(row.firstFilled()))
                && TOTAL.matcher(firstText(row)).matches();
    }

    private static String firstText(Row row) {
        return Spelling.fold(row.text(row.firstFilled()));
    }

    private boolean isSparse(Row row) {
        return 2 * row.filled() <= width;
    }

    private boolean repeatsHeader(Row row, String first) {
        if (row.firstFilled() >= width || !first.equals(names.get(row.firstFilled())) || row.size() < width) {
            return false;
        }
        return row.texts().stream().limit(width).map(Spelling::fold).toList().equals(names.subList(0, width));
    }

    private boolean isAside(Row row, String first) {
        return isTotal(row, first) || (isSparse(row) && isNote(row, first));
    }

    private boolean isTotal(Row row, String first) {
        return (TOTAL.matcher(first).matches()
                        || (!held.isEmpty()
                                && passed > 0
                                && STATISTIC.matcher(first).matches()))
                && !ordinary.contains(first)
                && !listed.test(row.firstFilled(), first);
    }

    private boolean isNote(Row row, String first) {
        if (numeral.read(first).isNumber() || Missing.is(first, true) || listed.test(row.firstFilled(), first)) {
            return false;
        }
        boolean apart = row.line() > Math.max(lastDataLine, header.line()) + 1 || (!grid && row.size() < width);
        boolean prose = first.chars().anyMatch(Character::isLetter) && (first.contains(" ") || first.endsWith(":"));
        return row.filled() == 1 ? apart || prose : apart && prose;
    }

    /** Whether a row has no number or category, and has units or dashes above the next row's numbers. */
    private boolean isUnits(Row row, Row next) {
        int above = 0;
        for (int cell = 0; cell < width; cell++) {
            String text = row.text(cell);
            if (row.number(cell, numeral).isNumber() || (!text.equals("-") && listed.test(cell, text))) {
                return false;
            }
            if (next.number(cell, numeral).isNumber() && (text.equals("-") || !Missing.is(text, true))) {
                above++;
            }
        }
        return above >= Math.min(2, row.filled());
    }

    private void release() {
        if (held.isEmpty()) {
            return;
        }
        for (Row row : held) {
            if (startsLikeTotals(row)) {
                ordinary.add(firstText(row));
            }
            pass(row);
        }
        held.clear();
    }

    private void pass(Row row) {
        passed++;
        lastDataLine = row.line();
        if (!grid && row.size() > names.size() && spillsOver(row)) {
            findings.problem(
                    row.line(),
                    row.size() + " cells, but the header has " + names.size()
                            + ". Put quotes around any value that holds the separator, such as a decimal comma.");
            return;
        }
        if (!grid && row.size() < width && ++shortCount < HABIT) {
            shortRows.add(row.copy());
        }
        data.accept(row);
    }

    private boolean spillsOver(Row row) {
        for (int cell = width; cell < row.size(); cell++) {
            if (!row.isEmpty(cell)) {
                return true;
            }
        }
        return false;
    }

    private void finish() {
        for (Row row : held) {
            if (passed == 0 && !isAside(row, firstText(row))) {
                pass(row);
            } else {
                skip(row, "totals or a note below the table");
            }
        }
        if (shortCount >= HABIT) {
            findings.note(shortCount + " rows end early, the first on line "
                    + shortRows.getFirst().line() + "; their last cells are taken as missing.");
            return;
        }
        for (Row row : shortRows) {
            findings.problem(
                    row.line(),
                    row.size() + " cells, but the header has " + width
                            + ". Write a separator for each empty cell, so that it is clear which are missing.");
        }
    }

    private void skip(Row row, String reason) {
        findings.note("Line " + row.line() + " is passed over as " + reason + ".");
    }
}
