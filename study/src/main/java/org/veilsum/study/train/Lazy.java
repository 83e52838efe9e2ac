package org.veilsum.study.train;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value of a site's own, worked out once and only if a sum asks for it. The coordinator's never is. */
public final class Lazy<T> implements Supplier<T> {
    private final Supplier<T> source;
    private @Nullable T value;

    public Lazy(Supplier<T> source) {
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
