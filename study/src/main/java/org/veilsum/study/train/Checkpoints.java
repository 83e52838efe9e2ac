package org.veilsum.study.train;

import java.util.Optional;
import java.util.function.Consumer;

/** Where a trainer keeps its state between rounds. That state is the same at every party. */
public interface Checkpoints {
    /** What the trainer last saved, if this run resumes. */
    Optional<StateReader> saved();

    void save(Consumer<StateWriter> state);
}
