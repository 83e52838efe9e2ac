package org.veilsum.protocol.attestation;

import java.security.cert.X509Certificate;
import java.util.Locale;

/**
 * What a platform's collateral is filed under.
 *
 * @param fmspc the processor's family, model, stepping and platform type, as 12 hex digits
 * @param ca which of Intel's two authorities certified the processor
 */
public record PlatformId(String fmspc, Authority ca) {
    public enum Authority {
        PROCESSOR,
        PLATFORM;

        static Authority of(X509Certificate issuer) {
            return issuer.getSubjectX500Principal().getName().contains("PCK Platform CA") ? PLATFORM : PROCESSOR;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Throws {@link IllegalArgumentException}, with a message for the user, if the FMSPC is not a valid one. */
    public PlatformId {
        if (!fmspc.matches("\\p{XDigit}{12}")) {
            throw new IllegalArgumentException("an FMSPC is 12 hex digits, not '" + fmspc + "'");
        }
        fmspc = fmspc.toUpperCase(Locale.ROOT);
    }

    /** The platform that a quote claims to come from. It verifies nothing. */
    public static PlatformId of(byte[] quote) throws Untrusted {
        var chain = Chain.parse(Quote.decode(quote).pckChain(), Chain.Role.PCK);
        return Processor.of(chain.getFirst()).certifiedBy(chain.get(1));
    }

    @Override
    public String toString() {
        return "FMSPC " + fmspc + " under the " + ca + " CA";
    }
}
