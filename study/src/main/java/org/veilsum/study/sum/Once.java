package org.veilsum.study.sum;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Computes a site's values when they are first needed, which may be in the second sum if the first is replayed. */
final class Once<T> implements Supplier<T> {
    private final Supplier<T> source;
    private @Nullable T value;

    Once(Supplier<T> source) {
        this.source = source;
    }

    @Override
    public synchronized T get() {
        if (value == null) {
            value = source.get();
        }
        return value;
    }
}
