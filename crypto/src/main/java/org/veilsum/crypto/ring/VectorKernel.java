package org.veilsum.crypto.ring;

import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.AND;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.BIT_COUNT;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static org.veilsum.crypto.ring.Twiddles.ROW;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The inner loops on the Vector API. Products are exact in doubles: a fused multiply-add recovers the half that a
 * plain product rounds away. Between the stages of a transform the array holds the bits of doubles.
 *
 * <p>Each loop is kept short, since the compiler boxes every vector that passes through a call it did not inline.
 */
final class VectorKernel implements Kernel {
    private static final VectorSpecies<Long> LONGS =
            LongVector.SPECIES_PREFERRED.length() > ROW ? LongVector.SPECIES_512 : LongVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Double> DOUBLES = LONGS.withLanes(double.class);
    private static final VectorSpecies<Byte> BYTES = LONGS.withLanes(byte.class);
    private static final int ROW_BYTES = ROW * Long.BYTES;

    private static final int LANES = LONGS.length();

    /** Adding this to a double below 2^51 in magnitude rounds it to an integer, held in the low bits of the sum. */
    private static final double ROUNDER = 0x1.8p52;

    private static final long ROUNDER_BITS = Double.doubleToRawLongBits(ROUNDER);

    @Override
    public void enter(long[] a) {
        for (int i = 0; i < a.length; i += LANES) {
            integers(a, i).reinterpretAsLongs().intoArray(a, i);
        }
    }

    @Override
    public void forwardStage(Modulus modulus, Twiddles twiddles, int stage, long[] a) {
        DoubleVector minusQ = broadcast(-modulus.q);
        DoubleVector reciprocal = DoubleVector.broadcast(DOUBLES, 1.0 / modulus.q);
        double[] roots = twiddles.rootsAsDoubles;
        int logSpan = twiddles.logSpan[stage];
        int start = twiddles.start[stage];
        for (int k = 0; k < a.length / 2; k += LANES) {
            int upper = Twiddles.upper(k, logSpan);
            int lower = upper + (1 << logSpan);
            DoubleVector w = DoubleVector.fromArray(DOUBLES, roots, start + Twiddles.root(k, logSpan));
            DoubleVector x = reduce(doubles(a, upper), minusQ, reciprocal);
            DoubleVector y = product(doubles(a, lower), w, minusQ, reciprocal);
            x.add(y).reinterpretAsLongs().intoArray(a, upper);
            x.sub(y).reinterpretAsLongs().intoArray(a, lower);
        }
    }

    @Override
    public void inverseStage(Modulus modulus, Twiddles twiddles, int stage, long[] a) {
        DoubleVector minusQ = broadcast(-modulus.q);
        DoubleVector reciprocal = DoubleVector.broadcast(DOUBLES, 1.0 / modulus.q);
        double[] roots = twiddles.rootsAsDoubles;
        int logSpan = twiddles.logSpan[stage];
        int start = twiddles.start[stage];
        for (int k = 0; k < a.length / 2; k += LANES) {
            int upper = Twiddles.upper(k, logSpan);
            int lower = upper + (1 << logSpan);
            DoubleVector w = DoubleVector.fromArray(DOUBLES, roots, start + Twiddles.root(k, logSpan));
            DoubleVector x = doubles(a, upper);
            DoubleVector y = doubles(a, lower);
            reduce(x.add(y), minusQ, reciprocal).reinterpretAsLongs().intoArray(a, upper);
            product(x.sub(y), w, minusQ, reciprocal).reinterpretAsLongs().intoArray(a, lower);
        }
    }

    @Override
    public void leave(Modulus modulus, long[] a, long factor) {
        DoubleVector minusQ = broadcast(-modulus.q);
        DoubleVector reciprocal = DoubleVector.broadcast(DOUBLES, 1.0 / modulus.q);
        DoubleVector w = broadcast(factor);
        for (int i = 0; i < a.length; i += LANES) {
            storeResidues(product(doubles(a, i), w, minusQ, reciprocal), modulus.q, a, i);
        }
    }

    @Override
    public void multiply(Modulus modulus, long[] out, long[] a, long[] b) {
        DoubleVector minusQ = broadcast(-modulus.q);
        DoubleVector reciprocal = DoubleVector.broadcast(DOUBLES, 1.0 / modulus.q);
        for (int i = 0; i < out.length; i += LANES) {
            storeResidues(product(integers(a, i), integers(b, i), minusQ, reciprocal), modulus.q, out, i);
        }
    }

    @Override
    public void scaleAdd(Modulus modulus, long[] out, long[] a, long factor, long[] b) {
        DoubleVector minusQ = broadcast(-modulus.q);
        DoubleVector reciprocal = DoubleVector.broadcast(DOUBLES, 1.0 / modulus.q);
        DoubleVector w = broadcast(factor);
        for (int i = 0; i < out.length; i += LANES) {
            DoubleVector sum = product(integers(a, i), w, minusQ, reciprocal).add(integers(b, i));
            storeResidues(reduce(sum, minusQ, reciprocal), modulus.q, out, i);
        }
    }

    @Override
    public long innerProduct(Modulus modulus, long[] a, long[] b) {
        DoubleVector minusQ = broadcast(-modulus.q);
        DoubleVector reciprocal = DoubleVector.broadcast(DOUBLES, 1.0 / modulus.q);
        LongVector sum = LongVector.zero(LONGS);
        for (int i = 0; i < a.length; i += LANES) {
            sum = sum.add(toIntegers(product(integers(a, i), integers(b, i), minusQ, reciprocal)));
        }
        return sum.reduceLanes(ADD);
    }

    @Override
    public boolean allBelow(long[] a, long bound) {
        LongVector signs = LongVector.broadcast(LONGS, -1);
        for (int i = 0; i < a.length; i += LANES) {
            signs = signs.and(LongVector.fromArray(LONGS, a, i).sub(bound));
        }
        return signs.reduceLanes(AND) < 0;
    }

    @Override
    public void addBitCounts(long[] out, int from, int count, byte[] random, long mask, int bias) {
        for (int i = 0; i < count; i += LANES) {
            LongVector counts = words(random, Long.BYTES * i).and(mask).lanewise(BIT_COUNT);
            LongVector.fromArray(LONGS, out, from + i).add(counts).sub(bias).intoArray(out, from + i);
        }
    }

    @Override
    public void pack(long[] values, int from, int shift, int bits, byte[] out, int offset) {
        long mask = (1L << bits) - 1;
        for (int lane = 0; lane < ROW; lane += LANES) {
            LongVector pending = LongVector.zero(LONGS);
            for (int row = 0; row < Long.SIZE; row++) {
                int used = (row * bits) & 63;
                LongVector field = LongVector.fromArray(LONGS, values, from + ROW * row + lane)
                        .lanewise(LSHR, shift)
                        .and(mask);
                pending = pending.or(field.lanewise(LSHL, used));
                if (used + bits >= Long.SIZE) {
                    pending.reinterpretAsBytes()
                            .intoArray(out, offset + ROW_BYTES * ((row * bits) >> 6) + Long.BYTES * lane);
                    pending = field.lanewise(LSHR, Long.SIZE - used);
                }
            }
        }
    }

    @Override
    public void unpackAdd(byte[] in, int offset, int bits, long[] values, int from) {
        long mask = (1L << bits) - 1;
        for (int i = 0; i < PANEL; i += LANES) {
            int first = (i >> 3) * bits;
            int column = offset + Long.BYTES * (i & (ROW - 1));
            // A field within one word reads that word twice, and the mask removes what the second reading adds.
            LongVector low = words(in, column + ROW_BYTES * (first >> 6)).lanewise(LSHR, first);
            LongVector high =
                    words(in, column + ROW_BYTES * ((first + bits - 1) >> 6)).lanewise(LSHL, -first);
            LongVector.fromArray(LONGS, values, from + i)
                    .add(low.or(high).and(mask))
                    .intoArray(values, from + i);
        }
    }

    /** Congruent to a b, and within 3q/4 of zero for |a b| <= q^2. */
    private static DoubleVector product(DoubleVector a, DoubleVector b, DoubleVector minusQ, DoubleVector reciprocal) {
        DoubleVector high = a.mul(b);
        return reduce(high, minusQ, reciprocal).add(a.fma(b, high.neg()));
    }

    private static DoubleVector reduce(DoubleVector a, DoubleVector minusQ, DoubleVector reciprocal) {
        DoubleVector rounder = DoubleVector.broadcast(DOUBLES, ROUNDER);
        return a.fma(reciprocal, rounder).sub(rounder).fma(minusQ, a);
    }

    /** Stores values in (-q, q) as integers in [0, q). It uses no mask, since those of two lanes are not compiled. */
    private static void storeResidues(DoubleVector a, long q, long[] out, int i) {
        LongVector signed = toIntegers(a);
        signed.add(signed.lanewise(ASHR, Long.SIZE - 1).and(q)).intoArray(out, i);
    }

    private static LongVector toIntegers(DoubleVector a) {
        return a.add(ROUNDER).reinterpretAsLongs().sub(ROUNDER_BITS);
    }

    /** Converts by way of the rounder, since only AVX-512 has an instruction for it. */
    private static DoubleVector integers(long[] a, int i) {
        return LongVector.fromArray(LONGS, a, i)
                .add(ROUNDER_BITS)
                .reinterpretAsDoubles()
                .sub(ROUNDER);
    }

    private static DoubleVector doubles(long[] a, int i) {
        return LongVector.fromArray(LONGS, a, i).reinterpretAsDoubles();
    }

    private static LongVector words(byte[] bytes, int offset) {
        return ByteVector.fromArray(BYTES, bytes, offset).reinterpretAsLongs();
    }

    private static DoubleVector broadcast(long value) {
        return DoubleVector.broadcast(DOUBLES, (double) value);
    }
}
