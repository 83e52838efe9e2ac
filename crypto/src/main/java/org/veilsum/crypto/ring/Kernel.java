package org.veilsum.crypto.ring;

/** The inner loops. Every length is a multiple of eight, and an output may be one of the inputs. */
interface Kernel {
    /** Values in one panel of {@link Packing}: 64 rows of eight. */
    int PANEL = Long.SIZE * Twiddles.ROW;

    /** Puts integers below 2^51 in magnitude into the form that the stages work on. */
    void enter(long[] a);

    /** (x, y) becomes (x + w y, x - w y). */
    void forwardStage(Modulus modulus, Twiddles twiddles, int stage, long[] a);

    /** (x, y) becomes (x + y, w (x - y)). */
    void inverseStage(Modulus modulus, Twiddles twiddles, int stage, long[] a);

    /** Turns the stages' form, times a centred factor, into residues. */
    void leave(Modulus modulus, long[] a, long factor);

    /** out = a b. */
    void multiply(Modulus modulus, long[] out, long[] a, long[] b);

    /** out = factor a + b, for a centred factor and a and b below 2^51 in magnitude. */
    void scaleAdd(Modulus modulus, long[] out, long[] a, long factor, long[] b);

    /** Congruent to the sum of the products. Up to 2^13 of them add up within a long. */
    long innerProduct(Modulus modulus, long[] a, long[] b);

    /** Whether every one of these non-negative values is below the bound. */
    boolean allBelow(long[] a, long bound);

    /** Adds to each of {@code count} values the number of bits under the mask in one random word, less the bias. */
    void addBitCounts(long[] out, int from, int count, byte[] random, long mask, int bias);

    /** Writes bits {@code shift} to {@code shift + bits} of one panel of values. */
    void pack(long[] values, int from, int shift, int bits, byte[] out, int offset);

    /** Adds one packed panel to the values, as integers. */
    void unpackAdd(byte[] in, int offset, int bits, long[] values, int from);
}
