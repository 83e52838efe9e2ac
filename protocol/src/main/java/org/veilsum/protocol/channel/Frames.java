package org.veilsum.protocol.channel;

import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

/** An encoded message, or a long part of one, in pieces that may be in memory or on disk. Nobody changes a piece. */
public interface Frames {
    /** No frame is longer. Long vectors travel in frames of about 1 MiB. */
    int MAX_BYTES = 2 << 20;

    int count();

    int length(int index);

    byte[] get(int index);

    default long bytes() {
        long total = 0;
        for (int i = 0; i < count(); i++) {
            total += length(i);
        }
        return total;
    }

    default Frames slice(int from, int count) {
        Objects.checkFromIndexSize(from, count, count());
        return view(count, i -> length(from + i), i -> get(from + i));
    }

    static Frames of(List<byte[]> frames) {
        return view(frames.size(), i -> frames.get(i).length, frames::get);
    }

    /** Frames that are fetched when they are asked for. */
    static Frames view(int count, IntUnaryOperator length, IntFunction<byte[]> content) {
        return new Frames() {
            @Override
            public int count() {
                return count;
            }

            @Override
            public int length(int index) {
                return length.applyAsInt(Objects.checkIndex(index, count));
            }

            @Override
            public byte[] get(int index) {
                return content.apply(Objects.checkIndex(index, count));
            }
        };
    }
}
