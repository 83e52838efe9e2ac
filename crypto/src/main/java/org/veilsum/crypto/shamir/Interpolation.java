package org.veilsum.crypto.shamir;

import java.math.BigInteger;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Lagrange coefficients as integers: the sum of {@code weight * share} is {@code scale * secret}. Nothing is divided,
 * so they also serve in the exponent of a group whose order is unknown.
 *
 * @param weights by holder; some are negative
 * @param scale the least common denominator, which is often far shorter than the textbook's n!
 */
public record Interpolation(Map<Integer, BigInteger> weights, BigInteger scale) {
    public static Interpolation among(Set<Integer> holders) {
        Map<Integer, Fraction> coefficients = new TreeMap<>();
        BigInteger scale = BigInteger.ONE;
        for (int holder : holders) {
            Fraction coefficient = coefficient(holder, holders);
            coefficients.put(holder, coefficient);
            BigInteger denominator = coefficient.denominator().abs();
            scale = scale.multiply(denominator).divide(scale.gcd(denominator));
        }
        Map<Integer, BigInteger> weights = new TreeMap<>();
        for (var entry : coefficients.entrySet()) {
            Fraction coefficient = entry.getValue();
            weights.put(entry.getKey(), scale.divide(coefficient.denominator()).multiply(coefficient.numerator()));
        }
        return new Interpolation(weights, scale);
    }

    private static Fraction coefficient(int holder, Set<Integer> holders) {
        BigInteger numerator = BigInteger.ONE;
        BigInteger denominator = BigInteger.ONE;
        for (int other : holders) {
            if (other != holder) {
                numerator = numerator.multiply(BigInteger.valueOf(other));
                denominator = denominator.multiply(BigInteger.valueOf((long) other - holder));
            }
        }
        BigInteger common = numerator.gcd(denominator);
        return new Fraction(numerator.divide(common), denominator.divide(common));
    }

    public BigInteger weight(int holder) {
        BigInteger weight = weights.get(holder);
        if (weight == null) {
            throw new IllegalArgumentException("holder " + holder + " is not among those interpolated");
        }
        return weight;
    }

    private record Fraction(BigInteger numerator, BigInteger denominator) {}
}
