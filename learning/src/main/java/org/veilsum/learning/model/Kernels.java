package org.veilsum.learning.model;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorSpecies;

/** The inner loops. Each works on runs of {@link #BATCH} floats, so none has a tail or needs a mask at its edge. */
final class Kernels {
    /** Examples that pass through a network side by side: a whole number of vector pairs on any CPU. */
    static final int BATCH = 32;

    private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED.length() > BATCH / 2
            ? FloatVector.SPECIES_512
            : FloatVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();

    private Kernels() {}

    /** The least multiple of {@link #BATCH} that holds {@code size}. */
    static int padded(int size) {
        return Math.ceilDiv(size, BATCH) * BATCH;
    }

    /**
     * Sets c (m by n) to a (m by k) times b (k by n). The rows of b and c are adjacent elements, and n is a multiple of
     * {@link #BATCH}.
     */
    static void multiply(Matrix a, Matrix b, Matrix c, int m, int k, int n) {
        for (int j = 0; j < n; j += 2 * LANES) {
            for (int i = 0; i < m; i += 4) {
                tile(a, b, c, i, m - 1, j, k);
            }
        }
    }

    /** Four rows by two vectors of a product, held in registers. Rows past {@code last} repeat the last one. */
    private static void tile(Matrix a, Matrix b, Matrix c, int i0, int last, int j, int k) {
        int i1 = Math.min(i0 + 1, last);
        int i2 = Math.min(i0 + 2, last);
        int i3 = Math.min(i0 + 3, last);
        float[] left = a.data();
        float[] right = b.data();
        int a0 = a.offset() + i0 * a.rowStep();
        int a1 = a.offset() + i1 * a.rowStep();
        int a2 = a.offset() + i2 * a.rowStep();
        int a3 = a.offset() + i3 * a.rowStep();
        int across = a.columnStep();
        int down = b.rowStep();
        int top = b.offset() + j;
        FloatVector u0 = FloatVector.zero(SPECIES);
        FloatVector u1 = u0;
        FloatVector u2 = u0;
        FloatVector u3 = u0;
        FloatVector v0 = u0;
        FloatVector v1 = u0;
        FloatVector v2 = u0;
        FloatVector v3 = u0;
        for (int p = 0; p < k; p++) {
            FloatVector u = load(right, top + p * down);
            FloatVector v = load(right, top + p * down + LANES);
            FloatVector x = FloatVector.broadcast(SPECIES, left[a0 + p * across]);
            u0 = u0.add(u.mul(x));
            v0 = v0.add(v.mul(x));
            x = FloatVector.broadcast(SPECIES, left[a1 + p * across]);
            u1 = u1.add(u.mul(x));
            v1 = v1.add(v.mul(x));
            x = FloatVector.broadcast(SPECIES, left[a2 + p * across]);
            u2 = u2.add(u.mul(x));
            v2 = v2.add(v.mul(x));
            x = FloatVector.broadcast(SPECIES, left[a3 + p * across]);
            u3 = u3.add(u.mul(x));
            v3 = v3.add(v.mul(x));
        }
        float[] out = c.data();
        int corner = c.offset() + j;
        u0.intoArray(out, corner + i0 * c.rowStep());
        v0.intoArray(out, corner + i0 * c.rowStep() + LANES);
        u1.intoArray(out, corner + i1 * c.rowStep());
        v1.intoArray(out, corner + i1 * c.rowStep() + LANES);
        u2.intoArray(out, corner + i2 * c.rowStep());
        v2.intoArray(out, corner + i2 * c.rowStep() + LANES);
        u3.intoArray(out, corner + i3 * c.rowStep());
        v3.intoArray(out, corner + i3 * c.rowStep() + LANES);
    }

    static void add(float[] source, int from, float[] target, int to, int length) {
        for (int i = 0; i < length; i += LANES) {
            load(target, to + i).add(load(source, from + i)).intoArray(target, to + i);
        }
    }

    static void add(float value, float[] target, int to, int length) {
        for (int i = 0; i < length; i += LANES) {
            load(target, to + i).add(value).intoArray(target, to + i);
        }
    }

    /** One batch of the larger of {@code source} and {@code target}, into {@code target}. */
    static void max(float[] source, int from, float[] target, int to) {
        for (int i = 0; i < BATCH; i += LANES) {
            FloatVector old = load(target, to + i);
            FloatVector other = load(source, from + i);
            old.blend(other, old.lt(other)).intoArray(target, to + i);
        }
    }

    /** Moves one batch of {@code pending} to {@code dx} where x equals y, and sets the rest of that batch to zero. */
    static void route(float[] x, float[] dx, int at, float[] y, int from, float[] pending) {
        for (int i = 0; i < BATCH; i += LANES) {
            VectorMask<Float> won = load(x, at + i).eq(load(y, from + i));
            FloatVector gradient = load(pending, i);
            FloatVector zero = FloatVector.zero(SPECIES);
            zero.blend(gradient, won).intoArray(dx, at + i);
            gradient.blend(zero, won).intoArray(pending, i);
        }
    }

    private static FloatVector load(float[] array, int at) {
        return FloatVector.fromArray(SPECIES, array, at);
    }
}
