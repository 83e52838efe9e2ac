package org.veilsum.study.sum;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A value of a site's own, worked out once and only if a sum asks for it, which may be a later sum if the first is
 * replayed. The coordinator's never is.
 */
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
