package org.veilsum.crypto.residue;

import java.math.BigInteger;

/** Bases with tables of their powers, from {@link Modulus#fix}. Exponents may be secret. Safe to share among threads. */
public final class FixedBases {
    private final Powers.Table table;
    private final int bits;

    FixedBases(Powers powers, int bits, BigInteger[] bases) {
        this.table = powers.table(bases, bits);
        this.bits = bits;
    }

    /** For each k, bases[k mod bases.length]^exponents[k]: with one base, that base to every exponent. */
    public BigInteger[] pow(BigInteger... exponents) {
        Modulus.requireExponents(exponents, bits);
        return table.pow(exponents);
    }
}
