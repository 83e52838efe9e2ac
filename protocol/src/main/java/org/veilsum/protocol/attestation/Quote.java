package org.veilsum.protocol.attestation;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;

/**
 * A version 3 ECDSA quote ({@code sgx_quote3_t}). The attestation key signs the header and the enclave's report. The
 * PCK signs the quoting enclave's report, whose data is the hash of the attestation key and the authentication data.
 */
record Quote(
        byte[] header,
        Report report,
        byte[] signature,
        byte[] attestationKey,
        Report qeReport,
        byte[] qeSignature,
        byte[] authentication,
        String pckChain) {
    private static final int MAX_BYTES = 1 << 16;
    private static final int HEADER_BYTES = 48;
    private static final short VERSION = 3;
    private static final short ECDSA_P256 = 2;
    private static final short PEM_CHAIN = 5;
    private static final int VENDOR = 12;
    private static final byte[] INTEL = HexFormat.of().parseHex("939a7233f79c4ca9940a0db3957f0607");

    static Quote decode(byte[] bytes) throws Untrusted {
        require(bytes.length <= MAX_BYTES, "is larger than 64 KiB");
        ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        try {
            byte[] header = take(in, HEADER_BYTES);
            require(in.getShort(0) == VERSION && in.getInt(4) == 0, "is not an SGX quote of version 3");
            require(in.getShort(2) == ECDSA_P256, "is not signed with ECDSA P-256");
            require(
                    Arrays.equals(header, VENDOR, VENDOR + INTEL.length, INTEL, 0, INTEL.length),
                    "is not from Intel's quoting enclave");
            Report report = new Report(take(in, Report.BYTES));
            require(in.getInt() == in.remaining(), "is not as long as it says");
            byte[] signature = take(in, P256.PAIR_BYTES);
            byte[] key = take(in, P256.PAIR_BYTES);
            Report qeReport = new Report(take(in, Report.BYTES));
            byte[] qeSignature = take(in, P256.PAIR_BYTES);
            byte[] authentication = take(in, Short.toUnsignedInt(in.getShort()));
            require(
                    in.getShort() == PEM_CHAIN,
                    "holds no PCK certificates: check the host's quote provider library and its PCCS");
            require(in.getInt() == in.remaining(), "is not as long as it says");
            String chain = new String(take(in, in.remaining()), StandardCharsets.ISO_8859_1);
            return new Quote(header, report, signature, key, qeReport, qeSignature, authentication, chain);
        } catch (BufferUnderflowException e) {
            throw Untrusted.malformed("the quote is cut short");
        }
    }

    byte[] encode() {
        byte[] chain = pckChain.getBytes(StandardCharsets.ISO_8859_1);
        int rest = 3 * P256.PAIR_BYTES
                + Report.BYTES
                + 2 * Short.BYTES
                + authentication.length
                + Integer.BYTES
                + chain.length;
        return buffer(HEADER_BYTES + Report.BYTES + Integer.BYTES + rest)
                .put(signedPart(header, report))
                .putInt(rest)
                .put(signature)
                .put(attestationKey)
                .put(qeReport.bytes())
                .put(qeSignature)
                .putShort((short) authentication.length)
                .put(authentication)
                .putShort(PEM_CHAIN)
                .putInt(chain.length)
                .put(chain)
                .array();
    }

    /** A header with no more than a verifier needs. */
    static byte[] plainHeader() {
        return buffer(HEADER_BYTES)
                .putShort(VERSION)
                .putShort(ECDSA_P256)
                .put(VENDOR, INTEL)
                .array();
    }

    static byte[] signedPart(byte[] header, Report report) {
        return buffer(HEADER_BYTES + Report.BYTES)
                .put(header)
                .put(report.bytes())
                .array();
    }

    /** The report data by which a quoting enclave vouches for an attestation key. */
    static byte[] keyBinding(byte[] attestationKey, byte[] authentication) {
        return Arrays.copyOf(P256.sha256(attestationKey, authentication), Platform.REPORT_DATA_BYTES);
    }

    private static ByteBuffer buffer(int length) {
        return ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static byte[] take(ByteBuffer in, int length) {
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }

    private static void require(boolean holds, String otherwise) throws Untrusted {
        if (!holds) {
            throw Untrusted.malformed("the quote " + otherwise);
        }
    }
}
