package org.veilsum.learning.table;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import org.veilsum.learning.BadInput;

/** Reads the named columns of a CSV file. */
public final class TableReader {
    private TableReader() {}

    public static Table read(Path file, List<Column> columns) {
        try (CsvReader<NamedCsvRecord> csv = CsvReader.builder().ofNamedCsvRecord(file)) {
            List<NamedCsvRecord> records = csv.stream().toList();
            double[][] values = new double[columns.size()][];
            for (int c = 0; c < values.length; c++) {
                Column column = columns.get(c);
                values[c] = records.stream()
                        .mapToDouble(row -> value(column, row.getField(column.name())))
                        .toArray();
            }
            return new Table(
                    columns,
                    values,
                    records.stream()
                            .mapToInt(row -> (int) row.getStartingLineNumber())
                            .toArray());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static double value(Column column, String cell) {
        if (cell.isEmpty()) {
            return Double.NaN;
        }
        if (column instanceof Column.Categorical listed) {
            if (!listed.categories().contains(cell)) {
                throw new BadInput(Spelling.quote(cell) + " is not a category of " + column.name());
            }
            return listed.categories().indexOf(cell);
        }
        return Double.parseDouble(cell);
    }
}
