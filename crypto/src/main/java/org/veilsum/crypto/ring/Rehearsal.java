package org.veilsum.crypto.ring;

import java.util.Optional;

/** Races every vector loop against its plain twin on made-up data, which also gets it compiled. For one thread at a time. */
final class Rehearsal {
    static final Rehearsal ONLY = new Rehearsal();

    /** By then the compiler has done what it can, and vectors do not pay on this processor. */
    private static final int MOST_RUNS = 50_000;

    private static final int FIELD_BITS = 40;

    private final Kernel plain = new ScalarKernel();
    private final Kernel vector = new VectorKernel();
    private final Modulus modulus = new Modulus(0);
    private final Twiddles twiddles =
            new Twiddles(modulus, Kernel.PANEL, Twiddles.primitiveRoot(modulus, Kernel.PANEL));
    private final long[] values = new long[Kernel.PANEL];
    private final byte[] bytes = new byte[Long.BYTES * Kernel.PANEL];

    private long bestPlain = Long.MAX_VALUE;
    private int runs;

    private Rehearsal() {}

    /** The vector kernel, if it wins one of these runs. One loop that is not yet compiled is enough to make it lose. */
    Optional<Kernel> run(long times) {
        for (long i = 0; i < times && runs < MOST_RUNS; i++, runs++) {
            bestPlain = Math.min(bestPlain, nanos(plain));
            if (nanos(vector) < bestPlain) {
                return Optional.of(vector);
            }
        }
        return Optional.empty();
    }

    private long nanos(Kernel kernel) {
        long start = System.nanoTime();
        kernel.enter(values);
        kernel.forwardStage(modulus, twiddles, 0, values);
        kernel.inverseStage(modulus, twiddles, 0, values);
        kernel.leave(modulus, values, 1);
        kernel.multiply(modulus, values, values, values);
        kernel.innerProduct(modulus, values, values);
        kernel.allBelow(values, modulus.q);
        kernel.pack(values, 0, 0, FIELD_BITS, bytes, 0);
        kernel.unpackAdd(bytes, 0, FIELD_BITS, values, 0);
        kernel.addBitCounts(values, 0, values.length, bytes, -1, 1);
        kernel.scaleAdd(modulus, values, values, 1, values);
        return System.nanoTime() - start;
    }
}
