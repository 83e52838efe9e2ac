package org.veilsum.learning.table;

import java.util.List;

/** A named column and what its cells may hold. */
public sealed interface Column {
    String name();

    /** Any finite number. */
    record Numeric(String name) implements Column {}

    /** One of the listed categories, held in a table as its index. The first is the reference. */
    record Categorical(String name, List<String> categories) implements Column {
        public Categorical {
            categories = List.copyOf(categories);
        }
    }
}
