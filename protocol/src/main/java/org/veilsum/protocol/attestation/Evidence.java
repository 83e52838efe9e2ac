package org.veilsum.protocol.attestation;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** A quote and the collateral to judge it by. Encoded, it is a version byte, the quote's length, and the two. */
public record Evidence(byte[] quote, Collateral collateral) {
    /** Real evidence is under 30 KB; a revocation list grows by about 100 bytes an entry. */
    public static final int MAX_BYTES = 1 << 20;

    private static final byte VERSION = 1;
    private static final int HEADER_BYTES = 1 + Integer.BYTES;

    public byte[] encode() {
        byte[] rest = collateral.encode();
        return ByteBuffer.allocate(HEADER_BYTES + quote.length + rest.length)
                .put(VERSION)
                .putInt(quote.length)
                .put(quote)
                .put(rest)
                .array();
    }

    /** Splits evidence into its parts, and verifies nothing. */
    public static Evidence decode(byte[] bytes) throws Untrusted {
        if (bytes.length < HEADER_BYTES || bytes.length > MAX_BYTES) {
            throw Untrusted.malformed("the evidence is cut short, or larger than 1 MiB");
        }
        if (bytes[0] != VERSION) {
            throw Untrusted.malformed("the evidence has version " + Byte.toUnsignedInt(bytes[0])
                    + ", and this Veilsum reads version " + VERSION);
        }
        int length = ByteBuffer.wrap(bytes).getInt(1);
        if (length < 0 || length > bytes.length - HEADER_BYTES) {
            throw Untrusted.malformed("the evidence is cut short");
        }
        int end = HEADER_BYTES + length;
        return new Evidence(
                Arrays.copyOfRange(bytes, HEADER_BYTES, end),
                Collateral.decode(Arrays.copyOfRange(bytes, end, bytes.length)));
    }
}
