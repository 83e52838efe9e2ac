package org.veilsum.learning.table;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.veilsum.learning.BadInput;

/** Separated text, read once from start to end, so that a pipe will do. The separator is the one that shows the header. */
final class TextSource implements Source {
    static final int HEAD_BYTES = 1 << 20;
    private static final String SEPARATORS = ",;\t|";
    private static final int MAX_CELLS = 100_000;
    private static final int MAX_ROW_CHARS = 1 << 24;

    private final Path file;
    private final byte[] head;
    private final InputStream rest;
    private char separator = ',';
    private List<Row> top;
    private Header header;

    TextSource(Path file, byte[] head, InputStream rest, List<String> names) {
        this.file = file;
        this.head = head;
        this.rest = rest;
        top = top(separator, true);
        header = Header.find(top, names);
        for (int i = 1; i < SEPARATORS.length() && !header.isComplete(); i++) {
            List<Row> rows = top(SEPARATORS.charAt(i), true);
            Header rival = Header.find(rows, names);
            if (Header.LIKELIHOOD.compare(rival, header) > 0) {
                separator = SEPARATORS.charAt(i);
                top = rows;
                header = rival;
            }
        }
    }

    @Override
    public Header header() {
        return header;
    }

    @Override
    public char separator() {
        return separator;
    }

    /** Counting a large file's lines first costs less than growing its columns, and leaves no garbage. */
    @Override
    public int expectedRows() {
        if (head.length < HEAD_BYTES || !Files.isRegularFile(file)) {
            return 0;
        }
        long lines = 0;
        try (InputStream in = Files.newInputStream(file)) {
            byte[] block = new byte[1 << 16];
            for (int count = in.read(block); count > 0; count = in.read(block)) {
                // Only String has a vectorised search.
                String text = new String(block, 0, count, StandardCharsets.ISO_8859_1);
                for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
                    lines++;
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Math.clamp(lines - header.line(), 0, Integer.MAX_VALUE);
    }

    @Override
    public void scan(Consumer<Row> rows) {
        // Allowing spaces around quotes takes the library's slower parser, so only a file that needs it gets it.
        boolean spaced = !texts(top).equals(texts(top(separator, false)));
        Handler handler = new Handler();
        try {
            reader(new SequenceInputStream(new ByteArrayInputStream(head), rest), separator, spaced, handler)
                    .forEach(rows);
        } catch (CsvParseException e) {
            throw new BadInput(
                    file + ", line " + handler.row.line() + ": "
                            + (handler.overlong
                                    ? "the row has more than " + MAX_CELLS + " cells or " + MAX_ROW_CHARS
                                            + " characters."
                                    : "a cell opens with a quote (\") and does not close with one, or is far too long."
                                            + " Inside a quoted cell, write a quote twice."),
                    e);
        }
    }

    private static List<List<String>> texts(List<Row> rows) {
        return rows.stream().map(Row::texts).toList();
    }

    /** The first rows that are not empty, as far as they can be read this way. */
    private List<Row> top(char candidate, boolean spaced) {
        List<Row> rows = new ArrayList<>();
        Iterator<Row> reader = reader(new ByteArrayInputStream(head), candidate, spaced, new Handler())
                .iterator();
        try {
            while (rows.size() < Header.SEARCHED && reader.hasNext()) {
                Row row = reader.next();
                if (row.filled() > 0) {
                    rows.add(row.copy());
                }
            }
            return rows;
        } catch (CsvParseException e) {
            // The separator is wrong or the head ends inside a cell. A real fault comes up again in the scan.
            return rows;
        }
    }

    private static CsvReader<Row> reader(InputStream in, char separator, boolean spaced, Handler handler) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .detectBomHeader(true)
                .allowUnclosedQuote(false)
                .trimWhitespacesAroundQuotes(spaced)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .build(handler, in, StandardCharsets.UTF_8);
    }

    /** The streams belong to whoever opened the file. */
    @Override
    public void close() {}

    private static final class Handler extends CsvCallbackHandler<Row> {
        private final Row row = new Row();
        private boolean overlong;

        @Override
        protected void beginRecord(long line) {
            row.reset(line);
        }

        @Override
        protected void addField(char[] buffer, int offset, int length, boolean quoted) {
            if (row.size() == MAX_CELLS || row.length() > MAX_ROW_CHARS) {
                overlong = true;
                throw new CsvParseException("overlong row");
            }
            row.add(buffer, offset, length);
        }

        @Override
        protected void setComment(char[] buffer, int offset, int length) {}

        @Override
        protected void setEmpty() {}

        /** Empty lines are passed on too: one sets the notes below a table apart from it. */
        @Override
        protected RecordType getRecordType() {
            return RecordType.DATA;
        }

        @Override
        protected int getFieldCount() {
            return row.size();
        }

        @Override
        protected Row buildRecord() {
            return row;
        }
    }
}
