package org.veilsum.crypto.lattice;

import java.util.Collection;
import org.veilsum.crypto.ring.Modulus;

/** Interpolation modulo each prime. A holder's point is its number, from 1; the secret is at 0. */
final class Lagrange {
    private Lagrange() {}

    /** The weight of the value at one of the known points in the value at the target, as residues. */
    static long[] weight(Parameters parameters, Collection<Integer> known, int point, int target) {
        long[] weight = new long[parameters.rings.size()];
        for (int k = 0; k < weight.length; k++) {
            Modulus modulus = parameters.rings.get(k).modulus();
            long numerator = 1;
            long denominator = 1;
            for (int other : known) {
                if (other != point) {
                    numerator = modulus.multiply(numerator, (long) target - other);
                    denominator = modulus.multiply(denominator, (long) point - other);
                }
            }
            weight[k] = modulus.multiply(numerator, modulus.inverse(denominator));
        }
        return weight;
    }
}
