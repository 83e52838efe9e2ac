package org.veilsum.app.store;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import org.veilsum.crypto.Hash;
import org.veilsum.learning.table.Column;
import org.veilsum.study.file.Rows;

/**
 * Salted 32-bit marks of a file's rows, in sorted order, which tell by how many rows two files differ. Each row has two:
 * that of its line outlasts a study's choice of other columns, and that of its values outlasts saving the file anew.
 */
final class RowMarks {
    final byte[] written;
    final byte[] parsed;
    final byte[] digest;

    private RowMarks(byte[] written, byte[] parsed) {
        this.written = written;
        this.parsed = parsed;
        digest = Hash.of("row marks").add(written).add(parsed).done();
    }

    static RowMarks of(long salt, Path file, List<Rows> parts) throws IOException {
        return new RowMarks(
                pack(Files.isRegularFile(file) ? lines(salt, file) : LongStream.empty()),
                pack(parts.stream().flatMapToLong(rows -> values(salt, rows))));
    }

    /** The lines after the header, but for empty ones. */
    private static LongStream lines(long salt, Path file) throws IOException {
        LongStream.Builder marks = LongStream.builder();
        long mark = salt;
        byte[] buffer = new byte[1 << 16];
        try (InputStream in = Files.newInputStream(file)) {
            for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
                for (int at = 0; at < length; at++) {
                    if (buffer[at] == '\n' || buffer[at] == '\r') {
                        marks.add(mark);
                        mark = salt;
                    } else {
                        mark = scramble(mark + buffer[at]);
                    }
                }
            }
        }
        return marks.add(mark).build().filter(line -> line != salt).skip(1);
    }

    /** The order in which a study lists its predictors and their categories does not change these. */
    private static LongStream values(long salt, Rows rows) {
        long[] marks = new long[rows.count()];
        List<double[]> columns = DataFiles.columns(rows);
        List<Column> predictors = rows.features().columns();
        for (int index = 0; index < columns.size(); index++) {
            boolean predictor = index < predictors.size();
            long key = scramble(salt + (predictor ? text(predictors.get(index).name()) : index - predictors.size()));
            long[] categories = predictor && predictors.get(index) instanceof Column.Categorical column
                    ? column.categories().stream().mapToLong(RowMarks::text).toArray()
                    : new long[0];
            double[] values = columns.get(index);
            for (int row = 0; row < marks.length; row++) {
                double value = values[row];
                marks[row] += scramble(key
                        + (value >= 0 && value < categories.length
                                ? categories[(int) value]
                                : Double.doubleToLongBits(value + 0.0)));
            }
        }
        return LongStream.of(marks);
    }

    private static long text(String name) {
        return name.toLowerCase(Locale.ROOT).hashCode();
    }

    private static byte[] pack(LongStream marks) {
        int[] sorted = marks.mapToInt(Long::hashCode).sorted().toArray();
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * sorted.length);
        bytes.asIntBuffer().put(sorted);
        return bytes.array();
    }

    /** The fewest rows to add, remove or correct to make one of the other; the largest int if they share none. */
    static int distance(byte[] one, byte[] other) {
        IntBuffer left = ByteBuffer.wrap(one).asIntBuffer();
        IntBuffer right = ByteBuffer.wrap(other).asIntBuffer();
        int shared = 0;
        for (int i = 0, j = 0; i < left.limit() && j < right.limit(); ) {
            int order = Integer.compare(left.get(i), right.get(j));
            shared += order == 0 ? 1 : 0;
            i += order <= 0 ? 1 : 0;
            j += order >= 0 ? 1 : 0;
        }
        return shared == 0 ? Integer.MAX_VALUE : Math.max(left.limit(), right.limit()) - shared;
    }

    /** SplitMix64's output function, written out because marks are stored. */
    static long scramble(long value) {
        long bits = value + 0x9e3779b97f4a7c15L;
        bits = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
        bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
        return bits ^ (bits >>> 31);
    }
}
