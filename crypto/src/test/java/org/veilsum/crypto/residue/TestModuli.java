package org.veilsum.crypto.residue;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One modulus of each size for a whole test run. 512 bits take some 30 ms to find, and 3072 bits some seconds. */
public final class TestModuli {
    private static final Map<Integer, SafeModulus> MADE = new ConcurrentHashMap<>();

    private TestModuli() {}

    public static SafeModulus small() {
        return of(512);
    }

    public static SafeModulus of(int bits) {
        return MADE.computeIfAbsent(bits, SafeModulus::generate);
    }
}
