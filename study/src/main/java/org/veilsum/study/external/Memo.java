package org.veilsum.study.external;

import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.veilsum.learning.tensor.Safetensors;

/**
 * A site's record of its trainer's answers. A sum that is redone must get the same answer again: with a second one, the
 * difference between the two sums would be this site's alone.
 */
@FunctionalInterface
public interface Memo {
    /** A site steps back by one sum at most, so only this many of the latest steps can be asked for again. */
    int KEPT = 2;

    /** The recorded answer for this step, or else a fresh one, which is recorded before it is returned. */
    Safetensors once(int step, Supplier<Safetensors> answer);

    /** For a site whose journal does not outlast the process either. */
    static Memo inMemory() {
        NavigableMap<Integer, Safetensors> answers = new TreeMap<>();
        return (step, answer) -> {
            answers.headMap(step - KEPT, true).clear();
            return answers.computeIfAbsent(step, _ -> answer.get());
        };
    }
}
