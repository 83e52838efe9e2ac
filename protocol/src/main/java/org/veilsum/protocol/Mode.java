package org.veilsum.protocol;

import java.util.Locale;

/** How a protocol carries the vector. All modes give the same sum. */
public enum Mode {
    /** Whichever of the other two is faster for the length at hand. */
    AUTO,
    /** The protocol's own cipher encrypts the vector. */
    DIRECT,
    /** The vector travels under a one-time key, and the protocol's own cipher carries only that key. */
    HYBRID;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
