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
    private final Path file;
    private final List<Cells> readers;
    private final int[] cells;
    private final double[][] values;
    private int[] lines = new int[0];
    private int rows;

    private TableReader(Path file, List<Cells> readers, int[] cells) {
        this.file = file;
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
            TableReader reader = new TableReader(file, readers, source.header().locate(names, findings));
            reader.noteUnread(source.header().names(), findings);
            Body.scan(source, reader::lists, findings, reader::add);
            reader.resize(reader.rows);
            reader.settleNumbers(source.separator());
            return new Table(all, reader.values, reader.lines);
        });
    }

    private void noteUnread(List<String> names, Findings findings) {
        List<String> unread = new ArrayList<>(names);
        IntStream.of(cells).filter(cell -> cell != Header.ABSENT).forEach(cell -> unread.set(cell, ""));
        unread.removeIf(String::isEmpty);
        if (!unread.isEmpty()) {
            findings.note("Not in the study, so not read: "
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

    private void resize(int capacity) {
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
