package org.veilsum.study.privacy;

import java.util.List;
import org.veilsum.learning.optimise.ServerStep.State;
import org.veilsum.protocol.Abort;

/** One mode's training. Its length is fixed beforehand, because a test for stopping would be one more release. */
sealed interface Rounds permits RecordRounds, LocalRounds {
    /** The model after a round, and who contributed. */
    record Step(State model, List<String> sites) {}

    int count();

    /** The length of all rounds' noise together, over that of the longest signal that clipping lets through. */
    double noiseToSignal();

    Step step(State model, int round) throws Abort;
}
