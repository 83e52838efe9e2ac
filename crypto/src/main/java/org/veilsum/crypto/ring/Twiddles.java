package org.veilsum.crypto.ring;

import java.math.BigInteger;

/**
 * The roots of unity for one direction of the negacyclic transform, laid out so that no butterfly crosses lanes.
 *
 * <p>A polynomial is read as rows of eight. Stages that pair coefficients eight or more apart pair whole rows. Before
 * the last three, each tile of eight rows is transposed, after which they pair rows as well. Every group of butterflies
 * has a row of eight roots: all alike before the transposition, one for each lane after it.
 */
final class Twiddles {
    static final int ROW = 8;
    static final int TILE = ROW * ROW;

    /** Stages that follow the transposition. */
    static final int TILE_STAGES = 3;

    /** As many coefficients as stay in the first-level cache. */
    private static final int CACHED = 2048;

    final long[] roots;
    final long[] ratios;
    final double[] rootsAsDoubles;

    /** For each stage, widest first: log2 of the distance between the two halves of a butterfly. */
    final int[] logSpan;

    /** For each stage, where its roots start. */
    final int[] start;

    /** The powers of psi, a primitive root of unity of order twice the degree. */
    Twiddles(Modulus modulus, int degree, long psi) {
        int stages = Integer.numberOfTrailingZeros(degree);
        long[] reversed = new long[degree];
        long power = 1;
        for (int i = 0; i < degree; i++) {
            reversed[Integer.reverse(i) >>> (32 - stages)] = modulus.centre(power);
            power = modulus.multiply(power, psi);
        }
        roots = new long[2 * degree];
        ratios = new long[roots.length];
        rootsAsDoubles = new double[roots.length];
        logSpan = new int[stages];
        start = new int[stages];
        int next = 0;
        for (int stage = 0; stage < stages; stage++) {
            int groups = 1 << stage;
            int perRow = groups / (degree / ROW);
            start[stage] = next;
            logSpan[stage] = stages - 1 - stage + (perRow == 0 ? 0 : TILE_STAGES);
            for (int i = 0; i < (perRow == 0 ? ROW * groups : groups); i++, next++) {
                int row = i / ROW;
                int group = perRow == 0 ? row : (row / perRow * ROW + i % ROW) * perRow + row % perRow;
                roots[next] = reversed[groups + group];
                ratios[next] = modulus.ratio(roots[next]);
                rootsAsDoubles[next] = (double) roots[next];
            }
        }
    }

    static long primitiveRoot(Modulus modulus, int degree) {
        BigInteger q = BigInteger.valueOf(modulus.q);
        for (long candidate = 2; ; candidate++) {
            BigInteger psi = BigInteger.valueOf(candidate).modPow(BigInteger.valueOf(modulus.q / (2L * degree)), q);
            if (psi.modPow(BigInteger.valueOf(degree), q).longValue() == modulus.q - 1) {
                return psi.longValue();
            }
        }
    }

    /** Where the first half of a stage's k-th butterfly is. */
    static int upper(int k, int logSpan) {
        return k + (k >> logSpan << logSpan);
    }

    /** Where the root of a stage's k-th butterfly is, from the stage's start. */
    static int root(int k, int logSpan) {
        return (k >> logSpan) * ROW + (k & (ROW - 1));
    }

    static void transposeTiles(long[] a) {
        for (int from = 0; from < a.length; from += CACHED) {
            for (int row = 0; row < ROW; row++) {
                for (int column = 0; column < row; column++) {
                    swapInTiles(a, from, Math.min(a.length, from + CACHED), ROW * row + column, ROW * column + row);
                }
            }
        }
    }

    private static void swapInTiles(long[] a, int from, int to, int i, int j) {
        for (int tile = from; tile < to; tile += TILE) {
            long kept = a[tile + i];
            a[tile + i] = a[tile + j];
            a[tile + j] = kept;
        }
    }
}
