package org.veilsum.learning.table;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;
import org.veilsum.learning.BadInput;

/** The visible sheet of an xlsx workbook that has the header. */
final class WorkbookSource implements Source {
    private static final long MAX_UNPACKED = 2L << 30;

    /** For the parts that the library holds in memory, such as the shared strings. */
    private static final long MAX_UNPACKED_PART = 256L << 20;

    /** Days, hours and the like, outside the literal text and the [colours] of a number format. */
    private static final Pattern DATE_FORMAT =
            Pattern.compile("(?i)(?:\"[^\"]*\"|\\[[^\\]]*]|[\\\\_*].|[^\"\\[\\\\_*ymdh])*+[ymdh].*");

    private final Path file;
    private final ReadableWorkbook workbook;
    private final Sheet sheet;
    private final Header header;

    private WorkbookSource(Path file, ReadableWorkbook workbook, Sheet sheet, List<String> names) {
        this.file = file;
        this.workbook = workbook;
        this.sheet = sheet;
        List<Row> top = new ArrayList<>();
        scanWhile(row -> row.filled() == 0 || (top.add(row.copy()) && top.size() < Header.SEARCHED));
        this.header = Header.find(top, names);
    }

    static WorkbookSource open(Path file, List<String> names, Findings findings) throws IOException {
        ReadableWorkbook workbook;
        try {
            checkSize(file);
            workbook = new ReadableWorkbook(file.toFile(), new ReadingOptions(true, true));
        } catch (IOException | RuntimeException e) {
            throw unreadable(file, e);
        }
        try {
            return choose(file, workbook, names, findings);
        } catch (BadInput e) {
            workbook.close();
            throw e;
        }
    }

    private static WorkbookSource choose(Path file, ReadableWorkbook workbook, List<String> names, Findings findings) {
        List<WorkbookSource> sheets = workbook.getSheets()
                .filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)
                .map(sheet -> new WorkbookSource(file, workbook, sheet, names))
                .toList();
        List<String> complete = sheets.stream()
                .filter(source -> source.header.isComplete())
                .map(source -> Spelling.quote(source.sheet.getName()))
                .toList();
        // One name alone proves little: a codebook has it too.
        if (complete.size() > 1 && names.size() > 1) {
            throw new BadInput(file + ": the sheets " + String.join(" and ", complete)
                    + " each have the study's columns. Hide or remove all but one.");
        }
        WorkbookSource best = sheets.stream()
                .max((one, other) -> Header.LIKELIHOOD.compare(one.header, other.header))
                .orElseThrow(() -> new BadInput(file + " has no visible sheet."));
        if (sheets.size() > 1) {
            findings.note("Read the sheet " + Spelling.quote(best.sheet.getName()) + ".");
        }
        return best;
    }

    /** Unpacks each part to nowhere, since the sizes that an archive states need not be true. */
    private static void checkSize(Path file) throws IOException {
        long left = MAX_UNPACKED;
        byte[] scrap = new byte[1 << 16];
        try (ZipFile zip = new ZipFile(file.toFile())) {
            for (ZipEntry part : Collections.list(zip.entries())) {
                long floor = part.getName().contains("worksheets/") ? 0 : Math.max(0, left - MAX_UNPACKED_PART);
                try (InputStream in = zip.getInputStream(part)) {
                    for (int count = 0; count >= 0; count = in.read(scrap)) {
                        left -= count;
                        if (left < floor || part.getSize() > MAX_UNPACKED) {
                            throw new BadInput(file + " unpacks to more than a workbook may (" + (MAX_UNPACKED >> 30)
                                    + " GiB, " + (MAX_UNPACKED_PART >> 20) + " MiB of it text). Save it as CSV.");
                        }
                    }
                }
            }
        }
    }

    /** The library reports a damaged workbook with whatever exception it happens to meet. */
    private static BadInput unreadable(Path file, Exception cause) {
        return cause instanceof BadInput named
                ? named
                : new BadInput(
                        file + " is damaged or is not an xlsx workbook. Save it again as xlsx or as CSV.", cause);
    }

    @Override
    public Header header() {
        return header;
    }

    @Override
    public char separator() {
        return GRID;
    }

    @Override
    public int expectedRows() {
        return 0;
    }

    @Override
    public void scan(Consumer<Row> rows) {
        scanWhile(row -> {
            rows.accept(row);
            return true;
        });
    }

    private void scanWhile(Predicate<Row> more) {
        Row row = new Row();
        try (Stream<org.dhatim.fastexcel.reader.Row> stream = sheet.openStream()) {
            for (Iterator<org.dhatim.fastexcel.reader.Row> rows = stream.iterator(); rows.hasNext(); ) {
                org.dhatim.fastexcel.reader.Row cells = rows.next();
                row.reset(cells.getRowNum());
                for (Cell cell : cells) {
                    add(cell, row);
                }
                if (!more.test(row)) {
                    return;
                }
            }
        } catch (IOException | RuntimeException e) {
            throw unreadable(file, e);
        }
    }

    private static void add(@Nullable Cell cell, Row row) {
        if (cell == null) {
            row.add("", false);
            return;
        }
        switch (cell.getValue()) {
            // A formula that was never calculated is not a missing value.
            case null -> row.add(cell.getFormula() == null ? "" : "=" + cell.getFormula(), false);
            case Boolean truth -> row.add(truth ? "TRUE" : "FALSE", false);
            // A date is stored as a count of days, which must not pass for a measurement.
            case Number _ when isDate(cell) -> row.add(cell.asDate().toString(), false);
            case Number number -> row.add(number.toString(), true);
            case Object text -> row.add(text.toString(), false);
        }
    }

    private static boolean isDate(Cell cell) {
        if (cell.getDataFormatId() == null || cell.getDataFormatId() == 0) {
            return false;
        }
        int id = cell.getDataFormatId();
        boolean builtIn =
                (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) || (id >= 50 && id <= 58);
        return builtIn
                || (cell.getDataFormatString() != null
                        && DATE_FORMAT.matcher(cell.getDataFormatString()).matches());
    }

    @Override
    public void close() throws IOException {
        workbook.close();
    }
}
