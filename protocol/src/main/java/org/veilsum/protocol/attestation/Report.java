package org.veilsum.protocol.attestation;

import java.util.Arrays;

/** The 384 bytes in which the processor describes an enclave ({@code sgx_report_body_t}). */
record Report(byte[] bytes) {
    static final int BYTES = 384;
    static final int MISC_SELECT = 16;
    static final int ATTRIBUTES = 48;
    static final int MEASUREMENT = 64;
    static final int SIGNER = 128;
    static final int PRODUCT = 256;
    static final int SVN = 258;
    static final int DATA = 320;
    static final int DEBUG_FLAG = 2;

    byte[] field(int offset, int length) {
        return Arrays.copyOfRange(bytes, offset, offset + length);
    }

    /** A little-endian field of 16 bits. */
    int number(int offset) {
        return Byte.toUnsignedInt(bytes[offset]) | (Byte.toUnsignedInt(bytes[offset + 1]) << 8);
    }

    boolean debug() {
        return (bytes[ATTRIBUTES] & DEBUG_FLAG) != 0;
    }

    byte[] data() {
        return field(DATA, Platform.REPORT_DATA_BYTES);
    }
}
