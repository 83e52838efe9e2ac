package org.veilsum.crypto.residue;

import java.math.BigInteger;

/** Bases with tables of their powers, from {@link Modulus#fix}. Exponents may be secret. Safe to share among threads. */
public final class FixedBases {
    private final Powers.Table table;
    private final int bits;
    private final int count;

    FixedBases(Powers powers, int bits, BigInteger[] bases) {
        this.table = powers.table(bases, bits);
        this.bits = bits;
        this.count = bases.length;
    }

    /** For each k, bases[k mod bases.length]^exponents[k]: with one base, that base to every exponent. */
    public BigInteger[] pow(BigInteger... exponents) {
        Modulus.requireExponents(exponents, bits);
        return table.pow(exponents);
    }

    /** The first {@code first} bases, each to the same exponent. */
    public BigInteger[] powFirst(int first, BigInteger exponent) {
        if (first > count) {
            throw new IllegalArgumentException("there are only " + count + " bases");
        }
        return pow(Modulus.repeat(exponent, first));
    }
}
