package org.veilsum.crypto.functional;

import java.math.BigInteger;
import java.util.Map;
import org.veilsum.crypto.Hash;
import org.veilsum.crypto.Prg;

/**
 * One site's part of a matrix that adds up to zero over a set of sites: T_i = sum_{j>i} T_ij - sum_{j<i} T_ji, where
 * T_ij comes from a seed that only sites i and j know.
 */
public final class ZeroSum {
    private final int site;
    private final Map<Integer, byte[]> seeds;
    private final byte[] function;

    /**
     * @param seeds one for every other site of the set
     * @param function names the sum and its set, so that parts made for different ones never cancel
     */
    public ZeroSum(int site, Map<Integer, byte[]> seeds, byte[] function) {
        if (seeds.isEmpty() || seeds.containsKey(site)) {
            throw new IllegalArgumentException("a partial key needs other sites to hide among");
        }
        this.site = site;
        this.seeds = Map.copyOf(seeds);
        this.function = function.clone();
    }

    byte[] function() {
        return function;
    }

    KeyVector column(int column) {
        KeyVector total = KeyVector.ZERO;
        for (var seed : seeds.entrySet()) {
            Prg pair = Prg.expand(Hash.of("functional zero sum")
                    .add(seed.getValue())
                    .add(function)
                    .add(column)
                    .done());
            BigInteger sign = BigInteger.valueOf(seed.getKey() > site ? 1 : -1);
            total = total.plus(KeyVector.random(pair).times(sign));
        }
        return total;
    }
}
