package org.veilsum.protocol.lattice;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.veilsum.crypto.Hash;
import org.veilsum.crypto.Malformed;
import org.veilsum.crypto.lattice.Parameters;
import org.veilsum.crypto.lattice.Scratch;
import org.veilsum.protocol.Cores;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.channel.Reader;

/** A vector of direct mode, cut into blocks. Each half of each block's ciphertext is one frame. */
final class Blocks {
    static final Parameters PARAMETERS = Parameters.forVectors();

    private final int length;

    Blocks(int length) {
        this.length = length;
    }

    int count() {
        return Math.ceilDiv(length, PARAMETERS.valuesPerBlock());
    }

    int start(int block) {
        return block * PARAMETERS.valuesPerBlock();
    }

    int size(int block) {
        return Math.min(PARAMETERS.valuesPerBlock(), length - start(block));
    }

    /** What one decryption of the vector takes from the life of a key. */
    long coefficients() {
        return PARAMETERS.coefficients(length);
    }

    Frames readWhole(Reader in) throws Malformed {
        return in.frames(count(), _ -> PARAMETERS.polynomialBytes());
    }

    Frames readTruncated(Reader in) throws Malformed {
        return in.frames(count(), block -> PARAMETERS.truncatedBytes(size(block)));
    }

    /** Work on one block. */
    @FunctionalInterface
    interface Work<T> {
        T on(int block, Scratch scratch);
    }

    /** Does the work for each block, on all cores, in runs of blocks that use the same memory. */
    <T> List<T> map(Work<T> work) {
        int runs = Math.min(count(), 2 * Runtime.getRuntime().availableProcessors());
        List<T> results = new ArrayList<>();
        Cores.map(runs, run -> {
                    Scratch scratch = new Scratch();
                    return IntStream.range(run * count() / runs, (run + 1) * count() / runs)
                            .mapToObj(block -> work.on(block, scratch))
                            .toList();
                })
                .forEach(results::addAll);
        return results;
    }

    /** A hash of c0 or of C0. */
    byte[] digest(Frames c0) {
        Hash hash = Hash.of("lattice blocks");
        Cores.map(count(), block -> Hash.of("lattice block").add(c0.get(block)).done())
                .forEach(hash::add);
        return hash.done();
    }
}
