package org.veilsum.protocol.masterkey;

import org.veilsum.crypto.residue.SafeModulus;

/** Moduli for a whole test run. */
public final class TestPrimes {
    public static final int SMALL_BITS = 512;
    public static final SafeModulus SMALL = SafeModulus.generate(SMALL_BITS);

    private static final Primes FULL = new Primes(() -> Primes.search(_ -> {}));

    private TestPrimes() {}

    /** Takes some seconds, the first time. */
    public static SafeModulus full() {
        return FULL.get();
    }
}
