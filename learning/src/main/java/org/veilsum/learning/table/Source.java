package org.veilsum.learning.table;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.veilsum.learning.BadInput;

/** An open file of rows whose header has been found. */
sealed interface Source extends Closeable permits TextSource, WorkbookSource {
    /** The {@link #separator} of a spreadsheet, where a cell cannot slip into its neighbour's place. */
    char GRID = 0;

    Header header();

    char separator();

    /** How many rows there are likely to be below the header, or 0 if that is not known. */
    int expectedRows();

    /** Passes on every row, from the top of the file. */
    void scan(Consumer<Row> rows);

    /** Opens a file, whatever its extension, finds the header that has some of {@code names}, and uses it. */
    static <T> T read(Path file, List<String> names, Findings findings, Function<Source, T> use) {
        if (Files.isDirectory(file)) {
            throw new BadInput(file + " is a folder, not a CSV, TSV or xlsx file.");
        }
        try (InputStream in = Files.newInputStream(file);
                Source source = open(file, in, names, findings)) {
            if (!source.header().isFound()) {
                throw new BadInput(file + noHeader(source.header(), names));
            }
            return use.apply(source);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Source open(Path file, InputStream in, List<String> names, Findings findings) throws IOException {
        byte[] head = in.readNBytes(TextSource.HEAD_BYTES);
        if (startsWith(head, 'P', 'K', 3, 4)) {
            return WorkbookSource.open(file, names, findings);
        }
        if (startsWith(head, 0xd0, 0xcf, 0x11, 0xe0)) {
            throw new BadInput(file + " is an old xls workbook, or has a password. Save it as plain xlsx or as CSV.");
        }
        if (startsWith(head, 0x1f, 0x8b)) {
            throw new BadInput(file + " is compressed with gzip. Unpack it first.");
        }
        return new TextSource(file, head, in, names);
    }

    private static boolean startsWith(byte[] head, int... signature) {
        for (int i = 0; i < signature.length; i++) {
            if (i >= head.length || head[i] != (byte) signature[i]) {
                return false;
            }
        }
        return true;
    }

    private static String noHeader(Header guess, List<String> names) {
        if (guess.names().isEmpty()) {
            return " is empty.";
        }
        String line = String.join(", ", guess.names());
        return ": no header with "
                + names.stream().limit(3).map(Spelling::quote).collect(Collectors.joining(" or "))
                + " in its first " + Header.SEARCHED + " rows. Line " + guess.line() + " has " + Spelling.quote(line)
                + "."
                + Spelling.suggestion(names.getFirst(), guess.names()) + Spelling.encodingAdvice(line)
                + (looksLikeData(guess.names()) ? " If that is data, add a first line that names the columns." : "");
    }

    private static boolean looksLikeData(List<String> cells) {
        Numeral numeral = new Numeral();
        return cells.stream().anyMatch(cell -> numeral.read(cell).isNumber());
    }
}
