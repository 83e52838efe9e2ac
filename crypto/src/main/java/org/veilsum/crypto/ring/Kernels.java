package org.veilsum.crypto.ring;

import org.veilsum.crypto.Processor;

/**
 * Chooses between the two sets of inner loops, which give identical results.
 *
 * <p>Vector code is far slower than a plain loop until the optimising compiler has been over it, and a study of a small
 * model ends before that pays. So a process starts on plain loops, and changes over for good at its first large job.
 */
public final class Kernels {
    private static final int LARGE_JOB = 1 << 16;

    private static volatile Kernel current = new ScalarKernel();

    private Kernels() {}

    /** Announces work on this many values. */
    public static void expect(long values) {
        if (values >= LARGE_JOB) {
            current = Fastest.KERNEL;
        }
    }

    static Kernel current() {
        return current;
    }

    private static final class Fastest {
        static final Kernel KERNEL = Processor.fusesVectors() ? new VectorKernel() : new ScalarKernel();
    }
}
