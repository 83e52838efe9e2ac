package org.veilsum.study.describe;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.veilsum.protocol.Abort;

/** Gathers many short lists of counts into one sum, since it is the number of sums that costs time. */
final class Batch {
    private final List<Supplier<long[]>> parts = new ArrayList<>();
    private int length;
    private long @Nullable [] summed;

    /** Adds this site's counts. What is returned gives their totals once the batch has been summed. */
    Supplier<long[]> add(int count, Supplier<long[]> own) {
        int start = length;
        length += count;
        parts.add(own);
        return () -> Arrays.copyOfRange(Objects.requireNonNull(summed), start, start + count);
    }

    void sum(Describer.Counts counts, String label) throws Abort {
        if (length > 0) {
            summed = counts.sum(
                    label,
                    length,
                    () -> parts.parallelStream()
                            .flatMapToLong(part -> Arrays.stream(part.get()))
                            .toArray());
        }
    }
}
