package org.veilsum.protocol.attestation;

/** What an enclave runs on. It may be called from several threads. */
public interface Platform {
    int REPORT_DATA_BYTES = 64;

    /** Returns encoded {@link Evidence} that this enclave chose these {@value #REPORT_DATA_BYTES} bytes. */
    byte[] attest(byte[] reportData);

    /** Returns report data that has the one length a report holds: padding or cutting it would change its meaning. */
    static byte[] checked(byte[] reportData) {
        if (reportData.length != REPORT_DATA_BYTES) {
            throw new IllegalArgumentException("report data has " + REPORT_DATA_BYTES + " bytes");
        }
        return reportData;
    }
}
