package org.veilsum.crypto.shamir;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.veilsum.crypto.Prg;

/** Holders are numbered from 1. Holder i gets the polynomial's value at i; its value at 0 is the secret. */
public final class Shamir {
    private Shamir() {}

    /** The shares in the holders' order. Any {@code threshold} determine the secret; fewer say nothing about it. */
    public static List<BigInteger> share(BigInteger secret, BigInteger modulus, int threshold, int holders, Prg prg) {
        if (threshold < 1 || threshold > holders) {
            throw new IllegalArgumentException("a threshold of " + threshold + " among " + holders + " holders");
        }
        List<BigInteger> coefficients =
                Stream.generate(() -> prg.below(modulus)).limit(threshold - 1L).toList();
        return IntStream.rangeClosed(1, holders)
                .mapToObj(holder -> {
                    BigInteger point = BigInteger.valueOf(holder);
                    BigInteger value = BigInteger.ZERO;
                    for (BigInteger coefficient : coefficients) {
                        value = value.add(coefficient).multiply(point);
                    }
                    return value.add(secret).mod(modulus);
                })
                .toList();
    }
}
