package org.veilsum.protocol.lattice;

import org.veilsum.protocol.Abort;

/**
 * How many more coefficients a key may decrypt before its smudging stops hiding it. The coordinator counts so that it
 * makes new keys in time, and each site counts so that it need not trust it to.
 */
final class Wear {
    private final long lifetime;
    private long left;

    Wear(long lifetime) {
        this.lifetime = lifetime;
        left = lifetime;
    }

    /** Whether a new key would be better placed to decrypt this many. */
    boolean isSpentFor(long coefficients) {
        return left < Math.min(coefficients, lifetime);
    }

    void spend(long coefficients) throws Abort {
        Abort.check(coefficients <= left, "the key has decrypted as much as it safely can");
        left -= coefficients;
    }
}
