package org.veilsum.crypto.residue;

import java.math.BigInteger;
import java.util.Arrays;

/** Powers by {@link BigInteger}, which runs anywhere but is not constant-time. */
record PlainPowers(BigInteger modulus) implements Powers {
    @Override
    public BigInteger[] multiply(BigInteger[][] rows) {
        BigInteger[] products = rows[0].clone();
        for (int i = 1; i < rows.length; i++) {
            BigInteger[] row = rows[i];
            Arrays.setAll(products, k -> products[k].multiply(row[k]).mod(modulus));
        }
        return products;
    }

    @Override
    public BigInteger[] pow(BigInteger[][] bases, BigInteger[][] exponents, int bits) {
        BigInteger[][] rows = new BigInteger[bases.length][];
        Arrays.setAll(rows, i -> pow(bases[i], exponents[i]));
        return multiply(rows);
    }

    /** Keeps no table: one {@code multiply} and {@code mod} costs four steps of {@code modPow}, so little is gained. */
    @Override
    public Table table(BigInteger[] bases, int bits) {
        return exponents -> pow(bases, exponents);
    }

    private BigInteger[] pow(BigInteger[] bases, BigInteger[] exponents) {
        BigInteger[] powers = new BigInteger[exponents.length];
        Arrays.setAll(powers, k -> bases[k % bases.length].modPow(exponents[k], modulus));
        return powers;
    }
}
