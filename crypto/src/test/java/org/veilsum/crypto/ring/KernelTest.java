package org.veilsum.crypto.ring;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Holds each set of inner loops to arithmetic on big integers, at the edges of what it accepts. */
class KernelTest {
    static final List<Kernel> KERNELS = List.of(new ScalarKernel(), new VectorKernel());

    private static final long LIMIT = (1L << 51) - 1;

    private final Modulus modulus = new Modulus(3);
    private final long q = modulus.q;
    private final SplittableRandom random = new SplittableRandom(1);

    @ParameterizedTest
    @FieldSource("KERNELS")
    void productsAreExact(Kernel kernel) {
        long[] a = nearEdges(0, (1L << 50) - 1);
        long[] b = nearEdges(0, (1L << 50) - 1);
        long[] out = new long[a.length];
        kernel.multiply(modulus, out, a, b);
        for (int i = 0; i < a.length; i++) {
            assertThat(out[i]).isEqualTo(exact(a[i], b[i], 0));
        }
        assertThat(modulus.reduce(kernel.innerProduct(modulus, a, b)))
                .isEqualTo(Arrays.stream(out).sum() % q);
    }

    @ParameterizedTest
    @FieldSource("KERNELS")
    void scaledSumsAreExact(Kernel kernel) {
        long[] a = nearEdges(-LIMIT, LIMIT);
        long[] b = nearEdges(-LIMIT, LIMIT);
        long[] out = new long[a.length];
        for (long factor : new long[] {0, 1, -1, q / 2, -q / 2, random.nextLong(q / 2)}) {
            kernel.scaleAdd(modulus, out, a, factor, b);
            for (int i = 0; i < a.length; i++) {
                assertThat(out[i]).isEqualTo(exact(a[i], factor, b[i]));
            }
        }
    }

    @ParameterizedTest
    @FieldSource("KERNELS")
    void butterfliesAreExact(Kernel kernel) {
        long[] a = nearEdges(-LIMIT, LIMIT);
        Twiddles twiddles = new Twiddles(modulus, a.length, Twiddles.primitiveRoot(modulus, a.length));
        for (int stage = 0; stage < twiddles.start.length; stage++) {
            long[] forward = a.clone();
            kernel.enter(forward);
            long[] inverse = forward.clone();
            kernel.forwardStage(modulus, twiddles, stage, forward);
            kernel.inverseStage(modulus, twiddles, stage, inverse);
            kernel.leave(modulus, forward, 1);
            kernel.leave(modulus, inverse, 1);
            int logSpan = twiddles.logSpan[stage];
            long[][] expected = new long[2][a.length];
            for (int k = 0; k < a.length / 2; k++) {
                int x = Twiddles.upper(k, logSpan);
                int y = x + (1 << logSpan);
                long w = twiddles.roots[twiddles.start[stage] + Twiddles.root(k, logSpan)];
                expected[0][x] = exact(a[y], w, a[x]);
                expected[0][y] = exact(a[y], -w, a[x]);
                expected[1][x] = exact(a[y], 1, a[x]);
                expected[1][y] = exact(a[x] - a[y], w, 0);
            }
            assertThat(new long[][] {forward, inverse}).isDeepEqualTo(expected);
        }
    }

    @ParameterizedTest
    @FieldSource("KERNELS")
    void oneValueAtTheBoundIsFoundInAnyLane(Kernel kernel) {
        long[] a = new long[16];
        for (int i = 0; i < a.length; i++) {
            Arrays.fill(a, q - 1);
            assertThat(kernel.allBelow(a, q)).isTrue();
            a[i] = q;
            assertThat(kernel.allBelow(a, q)).isFalse();
        }
    }

    @ParameterizedTest
    @FieldSource("KERNELS")
    void fieldsOfEveryWidthLieInEightColumnsAndComeBack(Kernel kernel) {
        long[] values = random.longs(Kernel.PANEL).toArray();
        for (int bits = 1; bits < 64; bits++) {
            byte[] packed = new byte[Packing.bytes(values.length, bits)];
            kernel.pack(values, 0, 1, bits, packed, 0);
            byte[] expected = new byte[packed.length];
            long[] fields = new long[values.length];
            for (int i = 0; i < values.length; i++) {
                fields[i] = values[i] >>> 1 & ((1L << bits) - 1);
                for (int bit = 0; bit < bits; bit++) {
                    int at = i / 8 * bits + bit;
                    expected[at / 64 * 64 + i % 8 * 8 + at % 64 / 8] |= (byte) ((fields[i] >> bit & 1) << (at % 8));
                }
            }
            assertThat(packed).isEqualTo(expected);
            long[] unpacked = new long[values.length];
            kernel.unpackAdd(packed, 0, bits, unpacked, 0);
            assertThat(unpacked).isEqualTo(fields);
        }
    }

    private long[] nearEdges(long least, long most) {
        long[] edges = {least, least + 1, most, most - 1, 0, 1, q / 2, q / 2 + 1, q - 1};
        long[] values = new long[2048];
        Arrays.setAll(values, _ -> random.nextBoolean() ? edges[random.nextInt(9)] : random.nextLong(least, most));
        return values;
    }

    private long exact(long a, long b, long plus) {
        BigInteger product = BigInteger.valueOf(a).multiply(BigInteger.valueOf(b));
        return product.add(BigInteger.valueOf(plus)).mod(BigInteger.valueOf(q)).longValue();
    }
}
