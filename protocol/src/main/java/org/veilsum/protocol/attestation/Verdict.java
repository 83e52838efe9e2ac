package org.veilsum.protocol.attestation;

import java.util.List;

/**
 * What accepted evidence shows.
 *
 * @param reportData the bytes the enclave chose, which the caller must compare with those it expects
 * @param measurement the enclave's MRENCLAVE in lower-case hex
 * @param advisories Intel's security advisories that apply to the platform
 * @param simulated true unless the evidence chains to Intel's root; simulated evidence proves nothing
 */
public record Verdict(
        byte[] reportData, String measurement, TcbStatus status, List<String> advisories, boolean simulated) {
    public Verdict {
        advisories = List.copyOf(advisories);
    }

    /** The status, with the advisories that explain it. */
    String standing() {
        return advisories.isEmpty() ? status.toString() : status + " (" + String.join(", ", advisories) + ")";
    }

    @Override
    public String toString() {
        return simulated
                ? "simulated enclave: it hides nothing from the machine it runs on"
                : "SGX enclave " + measurement + ", platform " + standing();
    }
}
