package org.veilsum.study.external;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.List;
import java.util.zip.CRC32C;
import org.veilsum.learning.tensor.Tensor;

/** Passes over a model's raw bytes, which copy nothing. */
final class Values {
    private static final ValueLayout.OfShort SHORT =
            ValueLayout.JAVA_SHORT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    private static final long CHUNK_BYTES = 1 << 26;

    private Values() {}

    /** NaN and infinity have every exponent bit set, and each type's exponent lies in its last two bytes. */
    static boolean areFinite(Tensor tensor) {
        return switch (tensor.spec().type()) {
            case F64 -> lack(tensor, 0x7FF0);
            case F32, BF16 -> lack(tensor, 0x7F80);
            case F16 -> lack(tensor, 0x7C00);
            default -> true;
        };
    }

    private static boolean lack(Tensor tensor, int exponent) {
        MemorySegment data = tensor.data();
        long width = tensor.spec().type().bytes();
        for (long at = width - Short.BYTES; at < data.byteSize(); at += width) {
            if ((data.get(SHORT, at) & exponent) == exponent) {
                return false;
            }
        }
        return true;
    }

    static long checksum(List<Tensor> tensors) {
        CRC32C crc = new CRC32C();
        for (Tensor tensor : tensors) {
            long size = tensor.data().byteSize();
            for (long from = 0; from < size; from += CHUNK_BYTES) {
                crc.update(tensor.data()
                        .asSlice(from, Math.min(CHUNK_BYTES, size - from))
                        .asByteBuffer());
            }
        }
        return crc.getValue();
    }
}
