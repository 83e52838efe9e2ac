package org.veilsum.study.privacy;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.veilsum.crypto.Hash;
import org.veilsum.study.file.Rows;
import org.veilsum.study.file.Study;

/**
 * Holds rows out by their own values. A shuffle of positions would let one added row move many others between training
 * and test, which is far more than the noise allows for.
 */
public final class RowSplit {
    private RowSplit() {}

    /** Whether each row is a test row. Equal rows are numbered, so that they need not all fall on one side. */
    public static boolean[] held(Study study, Rows rows) {
        int columns = study.features().size();
        var values = ByteBuffer.allocate(Double.BYTES * (columns + 1));
        Map<ByteBuffer, Integer> copies = new HashMap<>();
        boolean[] held = new boolean[rows.count()];
        for (int row = 0; row < held.length; row++) {
            values.clear().putDouble(rows.labels()[row]);
            for (int column = 0; column < columns; column++) {
                values.putDouble(rows.features().values(column)[row]);
            }
            byte[] digest = Hash.of("row").add(values.array()).done();
            int copy = copies.merge(ByteBuffer.wrap(digest), 1, Integer::sum);
            byte[] draw = Hash.of("hold out")
                    .add(study.training().seed())
                    .add(digest)
                    .add(copy)
                    .done();
            held[row] = (ByteBuffer.wrap(draw).getLong() >>> 11) * 0x1p-53
                    < study.split().test();
        }
        return held;
    }
}
