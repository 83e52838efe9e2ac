package org.veilsum.study;

import java.util.Optional;
import java.util.function.Consumer;
import org.veilsum.learning.BadInput;
import org.veilsum.protocol.SecureSum;
import org.veilsum.study.train.Checkpoints;
import org.veilsum.study.train.StateReader;
import org.veilsum.study.train.StateWriter;

/** A study's checkpoint: a version, the totals of its {@link Pool}, and then whatever its trainer saves. */
record StudyCheckpoints(SecureSum sums, Pool pool, Optional<StateReader> saved) implements Checkpoints {
    private static final int VERSION = 1;

    /** Refills the pool from the checkpoint, if there is one. */
    static StudyCheckpoints resume(SecureSum sums, Pool pool, Optional<byte[]> checkpoint) {
        Optional<StateReader> saved = checkpoint.map(StateReader::new);
        saved.ifPresent(in -> {
            int version = in.integer();
            if (version != VERSION) {
                throw new BadInput("the study's saved state has version " + version + " and this Veilsum reads version "
                        + VERSION + ". A later version needs a newer Veilsum.");
            }
            pool.read(in);
        });
        return new StudyCheckpoints(sums, pool, saved);
    }

    @Override
    public void save(Consumer<StateWriter> state) {
        var out = new StateWriter().integer(VERSION);
        pool.write(out);
        state.accept(out);
        sums.checkpoint(out.done());
    }
}
