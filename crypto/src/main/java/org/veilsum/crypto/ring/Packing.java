package org.veilsum.crypto.ring;

import static org.veilsum.crypto.ring.Kernel.PANEL;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Fields of up to 63 bits, end to end in little-endian 64-bit words.
 *
 * <p>Each whole panel of 512 values is packed as eight interleaved columns, which vectors of any width can fill with
 * shifts alone. What is left over is one column, padded with zeros to a whole word.
 */
public final class Packing {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Packing() {}

    public static int bytes(int count, int bits) {
        return Math.toIntExact(Long.BYTES * Math.ceilDiv((long) count * bits, Long.SIZE));
    }

    /** Writes bits {@code shift} to {@code shift + bits} of each of the first {@code count} values. */
    public static void pack(long[] values, int count, int shift, int bits, byte[] out, int offset) {
        Kernel kernel = Kernels.current();
        int from = 0;
        for (; from + PANEL <= count; from += PANEL) {
            kernel.pack(values, from, shift, bits, out, offset + from / Byte.SIZE * bits);
        }
        packColumn(values, from, count - from, 1, shift, bits, out, offset + from / Byte.SIZE * bits);
    }

    /** Adds the fields to the first {@code count} values, as integers, so that many messages sum in one array. */
    public static void unpackAdd(byte[] in, int offset, int count, int bits, long[] values) {
        for (int from = 0; from < count; from += PANEL) {
            unpackPanel(in, offset + from / Byte.SIZE * bits, Math.min(PANEL, count - from), bits, values, from);
        }
    }

    /** Adds one whole panel, or what is left over after the last. */
    static void unpackPanel(byte[] in, int offset, int count, int bits, long[] values, int from) {
        if (count == PANEL) {
            Kernels.current().unpackAdd(in, offset, bits, values, from);
        } else {
            unpackColumn(in, offset, count, 1, bits, values, from);
        }
    }

    static void packColumn(long[] values, int from, int count, int stride, int shift, int bits, byte[] out, int at) {
        long mask = (1L << bits) - 1;
        long pending = 0;
        int used = 0;
        for (int i = 0; i < count; i++) {
            long field = values[from + stride * i] >>> shift & mask;
            pending |= field << used;
            used += bits;
            if (used >= Long.SIZE) {
                WORDS.set(out, at, pending);
                at += Long.BYTES * stride;
                used -= Long.SIZE;
                pending = field >>> (bits - used);
            }
        }
        if (used > 0) {
            WORDS.set(out, at, pending);
        }
    }

    static void unpackColumn(byte[] in, int at, int count, int stride, int bits, long[] values, int from) {
        long mask = (1L << bits) - 1;
        for (int i = 0; i < count; i++) {
            int first = i * bits;
            long low = word(in, at + Long.BYTES * stride * (first >> 6)) >>> first;
            long high = word(in, at + Long.BYTES * stride * ((first + bits - 1) >> 6)) << -first;
            values[from + stride * i] += (low | high) & mask;
        }
    }

    static long word(byte[] bytes, int offset) {
        return (long) WORDS.get(bytes, offset);
    }
}
