package org.veilsum.learning.model;

import java.util.List;

/**
 * A named tensor within a model's flat array.
 *
 * @param buffer a running statistic, such as a batch-norm variance, which is averaged and never optimised
 */
public record Parameter(String name, List<Integer> shape, int offset, boolean buffer) {
    public int size() {
        return shape.stream().reduce(1, Math::multiplyExact);
    }

    public int end() {
        return offset + size();
    }
}
