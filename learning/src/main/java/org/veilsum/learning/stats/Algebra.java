package org.veilsum.learning.stats;

/** Vector arithmetic in one fixed order. */
final class Algebra {
    private Algebra() {}

    static double dot(double[] a, double[] b) {
        return dot(a, b, a.length);
    }

    static double dot(double[] a, double[] b, int length) {
        double sum = 0;
        for (int i = 0; i < length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }

    static void add(double[] target, double factor, double[] source) {
        for (int i = 0; i < target.length; i++) {
            target[i] += factor * source[i];
        }
    }

    static double[] plus(double[] start, double factor, double[] step) {
        double[] sum = start.clone();
        add(sum, factor, step);
        return sum;
    }

    static double[] times(double factor, double[] vector) {
        return plus(new double[vector.length], factor, vector);
    }
}
