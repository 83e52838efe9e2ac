package org.veilsum.crypto.ring;

import static org.veilsum.crypto.ring.Twiddles.ROW;

/** Plain loops on integers: quick from a cold start, and with no need of a fused multiply-add. */
final class ScalarKernel implements Kernel {
    @Override
    public void enter(long[] a) {
        // The stages work on the integers as they are.
    }

    @Override
    public void forwardStage(Modulus modulus, Twiddles twiddles, int stage, long[] a) {
        int logSpan = twiddles.logSpan[stage];
        int start = twiddles.start[stage];
        for (int k = 0; k < a.length / 2; k += ROW) {
            int upper = Twiddles.upper(k, logSpan);
            forwardRow(modulus, twiddles, start + Twiddles.root(k, logSpan), a, upper, upper + (1 << logSpan));
        }
    }

    /** Values grow by q in each stage, which a long has room for. */
    private static void forwardRow(Modulus modulus, Twiddles twiddles, int root, long[] a, int upper, int lower) {
        for (int lane = 0; lane < ROW; lane++) {
            long x = a[upper + lane];
            long y = modulus.lazyProduct(a[lower + lane], twiddles.roots[root + lane], twiddles.ratios[root + lane]);
            a[upper + lane] = x + y;
            a[lower + lane] = x - y;
        }
    }

    @Override
    public void inverseStage(Modulus modulus, Twiddles twiddles, int stage, long[] a) {
        int logSpan = twiddles.logSpan[stage];
        int start = twiddles.start[stage];
        for (int k = 0; k < a.length / 2; k += ROW) {
            int upper = Twiddles.upper(k, logSpan);
            inverseRow(modulus, twiddles, start + Twiddles.root(k, logSpan), a, upper, upper + (1 << logSpan));
        }
    }

    private static void inverseRow(Modulus modulus, Twiddles twiddles, int root, long[] a, int upper, int lower) {
        for (int lane = 0; lane < ROW; lane++) {
            long x = a[upper + lane];
            long y = a[lower + lane];
            a[upper + lane] = modulus.lazyReduce(x + y);
            a[lower + lane] = modulus.lazyProduct(x - y, twiddles.roots[root + lane], twiddles.ratios[root + lane]);
        }
    }

    @Override
    public void leave(Modulus modulus, long[] a, long factor) {
        long ratio = modulus.ratio(factor);
        for (int i = 0; i < a.length; i++) {
            a[i] = modulus.reduce(modulus.lazyProduct(a[i], factor, ratio));
        }
    }

    @Override
    public void multiply(Modulus modulus, long[] out, long[] a, long[] b) {
        for (int i = 0; i < out.length; i++) {
            out[i] = modulus.multiply(a[i], b[i]);
        }
    }

    @Override
    public void scaleAdd(Modulus modulus, long[] out, long[] a, long factor, long[] b) {
        long ratio = modulus.ratio(factor);
        for (int i = 0; i < out.length; i++) {
            out[i] = modulus.reduce(modulus.lazyProduct(a[i], factor, ratio) + b[i]);
        }
    }

    @Override
    public long innerProduct(Modulus modulus, long[] a, long[] b) {
        long sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum = modulus.lazyReduce(sum + modulus.multiply(a[i], b[i]));
        }
        return sum;
    }

    @Override
    public boolean allBelow(long[] a, long bound) {
        long signs = -1;
        for (long value : a) {
            signs &= value - bound;
        }
        return signs < 0;
    }

    @Override
    public void addBitCounts(long[] out, int from, int count, byte[] random, long mask, int bias) {
        for (int i = 0; i < count; i++) {
            out[from + i] += Long.bitCount(Packing.word(random, Long.BYTES * i) & mask) - bias;
        }
    }

    @Override
    public void pack(long[] values, int from, int shift, int bits, byte[] out, int offset) {
        for (int lane = 0; lane < ROW; lane++) {
            Packing.packColumn(values, from + lane, Long.SIZE, ROW, shift, bits, out, offset + Long.BYTES * lane);
        }
    }

    @Override
    public void unpackAdd(byte[] in, int offset, int bits, long[] values, int from) {
        for (int lane = 0; lane < ROW; lane++) {
            Packing.unpackColumn(in, offset + Long.BYTES * lane, Long.SIZE, ROW, bits, values, from + lane);
        }
    }
}
