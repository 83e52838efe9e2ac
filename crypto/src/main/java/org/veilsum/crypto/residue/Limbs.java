package org.veilsum.crypto.residue;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The vector loops under {@link Montgomery}. A limb is a signed integer of 46 bits held exactly in a double, and limb i
 * of the number in lane l is at index i * LANES + l. No branch or address depends on a value.
 *
 * <p>No vector is passed to a method or returned from one: where the compiler does not inline, it would box it.
 */
final class Limbs {
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;

    static final int LANES = SPECIES.length();
    static final int BITS = 46;

    /** Columns are worked on four at a time, which hides the latency of a fused multiply-add. */
    static final int BLOCK = 4;

    /** The most products of limbs, each up to 2^90, that one column can take while it stays within 2^97 of ANCHOR. */
    static final int MAX_TERMS = 127;

    private static final double UNIT = 0x1p-46;

    /** Doubles near this one are 2^46 apart, so adding to it rounds off exactly one limb. */
    private static final double ANCHOR = 0x1.8p98;

    private Limbs() {}

    /**
     * Adds {@code times} the sum of x_i y_(c-i), for i in [from, to), to each of four columns c of t. The high half of a
     * product goes to the next column. x and y start at the given limbs, and y has three zero limbs on each side.
     */
    static void accumulate(
            double[] t, int column, double[] x, int xAt, double[] y, int yAt, int from, int to, double times) {
        DoubleVector high0 = DoubleVector.broadcast(SPECIES, ANCHOR);
        DoubleVector high1 = high0;
        DoubleVector high2 = high0;
        DoubleVector high3 = high0;
        DoubleVector low0 = DoubleVector.zero(SPECIES);
        DoubleVector low1 = low0;
        DoubleVector low2 = low0;
        DoubleVector low3 = low0;
        int mirror = (xAt + yAt + column) * LANES;
        int start = (xAt + from) * LANES;
        int end = (xAt + to) * LANES;
        DoubleVector y1 = DoubleVector.fromArray(SPECIES, y, mirror - start + LANES);
        DoubleVector y2 = DoubleVector.fromArray(SPECIES, y, mirror - start + 2 * LANES);
        DoubleVector y3 = DoubleVector.fromArray(SPECIES, y, mirror - start + 3 * LANES);
        for (int i = start; i < end; i += LANES) {
            DoubleVector xi = DoubleVector.fromArray(SPECIES, x, i);
            DoubleVector y0 = DoubleVector.fromArray(SPECIES, y, mirror - i);
            // The first fma adds the product rounded to a whole limb; the second recovers what rounding dropped.
            DoubleVector next0 = xi.fma(y0, high0);
            DoubleVector next1 = xi.fma(y1, high1);
            DoubleVector next2 = xi.fma(y2, high2);
            DoubleVector next3 = xi.fma(y3, high3);
            low0 = low0.add(xi.fma(y0, high0.sub(next0)));
            low1 = low1.add(xi.fma(y1, high1.sub(next1)));
            low2 = low2.add(xi.fma(y2, high2.sub(next2)));
            low3 = low3.add(xi.fma(y3, high3.sub(next3)));
            high0 = next0;
            high1 = next1;
            high2 = next2;
            high3 = next3;
            y3 = y2;
            y2 = y1;
            y1 = y0;
        }
        // Whole limbs move from the low sums to the high ones, so that columns stay below 2^53.
        DoubleVector top0 = high0.add(low0);
        DoubleVector top1 = high1.add(low1);
        DoubleVector top2 = high2.add(low2);
        DoubleVector top3 = high3.add(low3);
        DoubleVector unit = DoubleVector.broadcast(SPECIES, UNIT);
        DoubleVector offset = DoubleVector.broadcast(SPECIES, -ANCHOR * UNIT);
        DoubleVector factor = DoubleVector.broadcast(SPECIES, times);
        DoubleVector sum0 = high0.sub(top0).add(low0);
        DoubleVector sum1 = high1.sub(top1).add(low1).add(top0.fma(unit, offset));
        DoubleVector sum2 = high2.sub(top2).add(low2).add(top1.fma(unit, offset));
        DoubleVector sum3 = high3.sub(top3).add(low3).add(top2.fma(unit, offset));
        DoubleVector sum4 = top3.fma(unit, offset);
        int at = column * LANES;
        sum0.fma(factor, DoubleVector.fromArray(SPECIES, t, at)).intoArray(t, at);
        sum1.fma(factor, DoubleVector.fromArray(SPECIES, t, at + LANES)).intoArray(t, at + LANES);
        sum2.fma(factor, DoubleVector.fromArray(SPECIES, t, at + 2 * LANES)).intoArray(t, at + 2 * LANES);
        sum3.fma(factor, DoubleVector.fromArray(SPECIES, t, at + 3 * LANES)).intoArray(t, at + 3 * LANES);
        sum4.fma(factor, DoubleVector.fromArray(SPECIES, t, at + 4 * LANES)).intoArray(t, at + 4 * LANES);
    }

    /** Turns four columns into limbs, and carries the rest into the next column. */
    static void carry(double[] t, int column) {
        DoubleVector anchor = DoubleVector.broadcast(SPECIES, ANCHOR);
        DoubleVector unit = DoubleVector.broadcast(SPECIES, UNIT);
        int at = column * LANES;
        DoubleVector value = DoubleVector.fromArray(SPECIES, t, at);
        for (int k = 0; k < BLOCK; k++) {
            DoubleVector whole = value.add(anchor).sub(anchor);
            value.sub(whole).intoArray(t, at + k * LANES);
            value = whole.fma(unit, DoubleVector.fromArray(SPECIES, t, at + (k + 1) * LANES));
        }
        value.intoArray(t, at + BLOCK * LANES);
    }

    /** Stores x as one entry of a table, in which the same limb of all entries lies together. */
    static void put(double[] table, int entry, double[] x) {
        int entries = table.length / x.length;
        for (int i = 0; i < x.length; i += LANES) {
            DoubleVector.fromArray(SPECIES, x, i).intoArray(table, i * entries + entry * LANES);
        }
    }

    /** Gives each lane the entry that it names, by reading all of them. */
    static void select(double[] table, double[] entryOfLane, double[] out) {
        int entries = table.length / out.length;
        DoubleVector wanted = DoubleVector.fromArray(SPECIES, entryOfLane, 0);
        DoubleVector zero = DoubleVector.zero(SPECIES);
        DoubleVector one = DoubleVector.broadcast(SPECIES, 1);
        for (int i = 0; i < out.length; i += LANES) {
            DoubleVector limb = zero;
            DoubleVector entry = zero;
            for (int at = i * entries; at < (i + LANES) * entries; at += LANES) {
                limb = limb.blend(DoubleVector.fromArray(SPECIES, table, at), entry.eq(wanted));
                entry = entry.add(one);
            }
            limb.intoArray(out, i);
        }
    }
}
