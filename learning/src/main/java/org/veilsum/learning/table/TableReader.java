package org.veilsum.learning.table;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads named columns from a CSV, TSV or xlsx file, in one pass. */
public final class TableReader {
    /** In a shorter table, a row may equal the sum of the others by chance. */
    private static final int ROWS_TO_SUSPECT_SUMS = 6;

    private final Path file;
    private final Findings findings;
    private final List<Cells> readers;
    private final int[] cells;
    private final double[][] values;
    private int[] lines = new int[0];
    private int rows;

    private TableReader(Path file, List<Cells> readers, int[] cells, Findings findings) {
        this.file = file;
        this.findings = findings;
        this.readers = readers;
        this.cells = cells;
        this.values = new double[cells.length][0];
    }

    /**
     * Reads every data row. A problem with a column or a cell goes to {@code findings} and reading goes on; a file that
     * cannot be read as a table at all is bad input.
     *
     * @param key a column of any text, added last, in which rows with the same text get the same number
     */
    public static Table read(Path file, List<Column> columns, Optional<String> key, Findings findings) {
        List<Column> all = new ArrayList<>(columns);
        List<Cells> readers = new ArrayList<>();
        for (Column column : columns) {
            readers.add(
                    column instanceof Column.Categorical listed
                            ? new Cells.Listed(listed, findings)
                            : new NumberCells(column.name(), findings));
        }
        key.ifPresent(name -> {
            all.add(new Column.Numeric(name));
            readers.add(new Cells.Keys());
        });
        List<String> names = all.stream().map(Column::name).toList();
        return Source.read(file, names, findings, source -> {
            TableReader reader = new TableReader(file, readers, source.header().locate(names, findings), findings);
            reader.noteUnread(source.header().names());
            int expected = source.expectedRows();
            reader.resize(Table.fits(expected, names.size()) ? expected : 0);
            Body.scan(source, reader::lists, findings, reader::add);
            reader.resize(reader.rows);
            reader.settleNumbers(source.separator());
            reader.suspectSums();
            return new Table(all, reader.values, reader.lines);
        });
    }

    private void noteUnread(List<String> names) {
        List<String> unread = new ArrayList<>(names);
        IntStream.of(cells).filter(cell -> cell != Header.ABSENT).forEach(cell -> unread.set(cell, ""));
        unread.removeIf(String::isEmpty);
        if (!unread.isEmpty()) {
            findings.note("Not needed, so not read: "
                    + unread.stream().map(Spelling::quote).collect(Collectors.joining(", ")) + ".");
        }
    }

    private boolean lists(int cell, String text) {
        for (int column = 0; column < cells.length; column++) {
            if (cells[column] == cell) {
                return readers.get(column) instanceof Cells.Listed listed && listed.lists(text);
            }
        }
        return false;
    }

    private void add(Row row) {
        // In a column that is read, the word is either a category or a problem already.
        if (Body.startsLikeTotals(row) && IntStream.of(cells).noneMatch(cell -> cell == row.firstFilled())) {
            findings.problem(
                    row.line(),
                    "starts with " + Spelling.quote(row.text(row.firstFilled()))
                            + " in the middle of the table. Remove the row if it holds totals, or else that column.");
        }
        if (rows == lines.length) {
            Table.checkFits(file, rows, cells.length);
            resize(Math.max(64, rows + rows / 2));
        }
        for (int column = 0; column < cells.length; column++) {
            int cell = cells[column];
            values[column][rows] = cell == Header.ABSENT || row.isEmpty(cell)
                    ? Double.NaN
                    : readers.get(column).read(row, cell, rows);
        }
        lines[rows++] = row.line();
    }

    /** A spreadsheet's row of sums often has no word to mark it. */
    private void suspectSums() {
        long sums = rows < ROWS_TO_SUSPECT_SUMS
                ? 0
                : IntStream.range(0, values.length)
                        .filter(column ->
                                readers.get(column) instanceof NumberCells && NumberCells.endsInItsSum(values[column]))
                        .count();
        long filled = sums == 0
                ? 0
                : Arrays.stream(values)
                        .mapToDouble(column -> column[rows - 1])
                        .filter(value -> Math.abs(value) > 0)
                        .count();
        if (sums >= 2 && 2 * sums > filled) {
            findings.problem(
                    lines[rows - 1], "holds the sums of the rows above it. Remove it, or start it with 'Total'.");
        }
    }

    private void resize(int capacity) {
        if (capacity == lines.length) {
            return;
        }
        lines = Arrays.copyOf(lines, capacity);
        for (int column = 0; column < values.length; column++) {
            values[column] = Arrays.copyOf(values[column], capacity);
        }
    }

    private void settleNumbers(char separator) {
        NumberCells.Marks marks = NumberCells.Marks.NONE;
        for (Cells reader : readers) {
            marks = reader instanceof NumberCells numbers ? marks.and(numbers.marks()) : marks;
        }
        for (int column = 0; column < values.length; column++) {
            if (readers.get(column) instanceof NumberCells numbers) {
                numbers.settle(values[column], lines, marks, separator);
            }
        }
    }
}
