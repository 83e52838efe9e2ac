package org.veilsum.crypto.residue;

import static org.veilsum.crypto.residue.Limbs.LANES;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.IntFunction;

/** One exponent for each lane, padded to a public length so that reading a bit takes no branch. */
final class Exponents {
    private final byte[][] bytes = new byte[LANES][];

    Exponents(IntFunction<BigInteger> exponentOfLane, int bits) {
        Arrays.setAll(bytes, lane -> Unsigned.encode(Math.ceilDiv(bits, 8), exponentOfLane.apply(lane)));
    }

    /** For each lane, the number whose bit j is the exponent's bit {@code first + j * stride}. */
    double[] gather(int first, int stride, int count) {
        double[] digits = new double[LANES];
        for (int lane = 0; lane < LANES; lane++) {
            int digit = 0;
            for (int j = 0; j < count; j++) {
                int bit = first + j * stride;
                digit |= ((bytes[lane][bytes[lane].length - 1 - bit / 8] >> (bit % 8)) & 1) << j;
            }
            digits[lane] = digit;
        }
        return digits;
    }
}
