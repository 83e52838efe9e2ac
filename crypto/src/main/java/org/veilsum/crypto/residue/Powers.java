package org.veilsum.crypto.residue;

import java.math.BigInteger;
import org.veilsum.crypto.Processor;

/** The costly operations mod N or N^2, on batches that {@link Modulus} has checked. */
interface Powers {
    /** Mod N^degree, for a degree of 1 or 2. */
    static Powers of(BigInteger n, int degree) {
        return Processor.fusesVectors() && Montgomery.supports(n)
                ? new LanePowers(n, degree)
                : new PlainPowers(n.pow(degree));
    }

    /** For each column k, the product over i of rows[i][k]. */
    BigInteger[] multiply(BigInteger[][] rows);

    /** For each column k, the product over i of bases[i][k]^exponents[i][k]. */
    BigInteger[] pow(BigInteger[][] bases, BigInteger[][] exponents, int bits);

    Table table(BigInteger[] bases, int bits);

    /** Bases with their precomputed powers. */
    interface Table {
        /** For each k, bases[k mod bases.length]^exponents[k]. */
        BigInteger[] pow(BigInteger[] exponents);
    }
}
