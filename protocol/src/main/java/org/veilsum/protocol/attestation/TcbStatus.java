package org.veilsum.protocol.attestation;

import java.util.Arrays;
import java.util.Optional;

/** Intel's judgement of a platform's trusted computing base: its microcode, firmware and quoting enclave. */
public enum TcbStatus {
    UP_TO_DATE("UpToDate"),
    SW_HARDENING_NEEDED("SWHardeningNeeded"),
    CONFIGURATION_NEEDED("ConfigurationNeeded"),
    CONFIGURATION_AND_SW_HARDENING_NEEDED("ConfigurationAndSWHardeningNeeded"),
    OUT_OF_DATE("OutOfDate"),
    OUT_OF_DATE_CONFIGURATION_NEEDED("OutOfDateConfigurationNeeded"),
    REVOKED("Revoked");

    private final String intelName;

    TcbStatus(String intelName) {
        this.intelName = intelName;
    }

    /** Finds a status by Intel's name for it, in any letter case. */
    public static Optional<TcbStatus> named(String name) {
        return Arrays.stream(values())
                .filter(status -> status.intelName.equalsIgnoreCase(name))
                .findFirst();
    }

    /** The status of this platform once that of its quoting enclave is taken into account. */
    TcbStatus with(TcbStatus quotingEnclave) {
        if (quotingEnclave == UP_TO_DATE) {
            return this;
        }
        if (quotingEnclave == REVOKED) {
            return REVOKED;
        }
        return switch (this) {
            case UP_TO_DATE, SW_HARDENING_NEEDED -> OUT_OF_DATE;
            case CONFIGURATION_NEEDED, CONFIGURATION_AND_SW_HARDENING_NEEDED -> OUT_OF_DATE_CONFIGURATION_NEEDED;
            case OUT_OF_DATE, OUT_OF_DATE_CONFIGURATION_NEEDED, REVOKED -> this;
        };
    }

    @Override
    public String toString() {
        return intelName;
    }
}
