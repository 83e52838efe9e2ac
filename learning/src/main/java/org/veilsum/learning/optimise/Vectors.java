package org.veilsum.learning.optimise;

/** Arithmetic on whole models. */
public final class Vectors {
    private Vectors() {}

    /** a + factor * b. */
    public static float[] plus(float[] a, double factor, float[] b) {
        float[] sum = new float[a.length];
        for (int j = 0; j < sum.length; j++) {
            sum[j] = (float) (a[j] + factor * b[j]);
        }
        return sum;
    }

    public static float[] minus(float[] a, float[] b) {
        return plus(a, -1, b);
    }

    /** Four running sums, always the same four: faster than one, and alike on every CPU. */
    public static double dot(float[] a, float[] b) {
        double s0 = 0;
        double s1 = 0;
        double s2 = 0;
        double s3 = 0;
        int j = 0;
        for (; j < a.length - 3; j += 4) {
            s0 += (double) a[j] * b[j];
            s1 += (double) a[j + 1] * b[j + 1];
            s2 += (double) a[j + 2] * b[j + 2];
            s3 += (double) a[j + 3] * b[j + 3];
        }
        for (; j < a.length; j++) {
            s0 += (double) a[j] * b[j];
        }
        return s0 + s1 + s2 + s3;
    }
}
