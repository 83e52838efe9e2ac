package org.veilsum.crypto.shamir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.math.BigInteger;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.veilsum.crypto.Prg;

class ShamirTest {
    private static final BigInteger MODULUS = BigInteger.TWO.pow(127).subtract(BigInteger.ONE);

    private final Prg prg = Prg.expand(new byte[32]);

    @Test
    void exactlyTheSetsThatReachTheThresholdRecoverTheSecret() {
        BigInteger secret = prg.below(MODULUS);
        List<BigInteger> shares = Shamir.share(secret, MODULUS, 4, 7, prg);
        for (long set = 1; set < 1 << 7; set++) {
            Set<Integer> holders =
                    BitSet.valueOf(new long[] {set << 1}).stream().boxed().collect(Collectors.toSet());
            Interpolation interpolation = Interpolation.among(holders);
            BigInteger error = holders.stream()
                    .map(holder -> interpolation.weight(holder).multiply(shares.get(holder - 1)))
                    .reduce(secret.multiply(interpolation.scale()).negate(), BigInteger::add);
            assertThat(error.mod(MODULUS).signum() == 0).as("%s", holders).isEqualTo(holders.size() >= 4);
        }
    }

    @Test
    void theScaleIsTheLeastCommonDenominator() {
        // At the points 1, 2 and 5 the coefficients are 5/2, -5/3 and 1/6.
        Interpolation interpolation = Interpolation.among(Set.of(1, 2, 5));
        assertThat(interpolation.scale()).isEqualTo(6);
        assertThat(interpolation.weights().values()).map(BigInteger::intValue).containsExactly(15, -10, 1);
    }

    @Test
    void refusesAThresholdNobodyCanReach() {
        assertThatIllegalArgumentException().isThrownBy(() -> Shamir.share(BigInteger.ONE, MODULUS, 4, 3, prg));
    }
}
