package org.veilsum.protocol.attestation;

import java.time.Instant;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.veilsum.protocol.attestation.Untrusted.Reason;

/**
 * The enclaves that one site trusts. It must come from the site itself, never from the coordinator.
 *
 * @param measurements the allowed values of MRENCLAVE, each 64 hex digits
 * @param statuses the accepted platform statuses; a revoked platform cannot be accepted
 * @param allowSimulated whether to accept a {@link SimulatedPlatform} too, whose evidence anyone can make
 */
public record AttestationPolicy(Set<String> measurements, Set<TcbStatus> statuses, boolean allowSimulated) {
    /** A JVM has none of the mitigations that {@code SWHardeningNeeded} asks for, so that status is not among these. */
    public static final Set<TcbStatus> DEFAULT_STATUSES = Set.of(TcbStatus.UP_TO_DATE);

    /** Throws {@link IllegalArgumentException}, with a message for the user, if the policy is not a valid one. */
    public AttestationPolicy {
        for (String measurement : measurements) {
            if (!measurement.matches("\\p{XDigit}{64}")) {
                throw new IllegalArgumentException(
                        "an enclave measurement is 64 hex digits, not '" + measurement + "'");
            }
        }
        if (statuses.contains(TcbStatus.REVOKED)) {
            throw new IllegalArgumentException("a platform whose status is Revoked cannot be accepted");
        }
        measurements =
                measurements.stream().map(hex -> hex.toLowerCase(Locale.ROOT)).collect(Collectors.toUnmodifiableSet());
        statuses = Set.copyOf(statuses);
    }

    /** Accepts these enclaves on fully patched hardware, and nothing else. */
    public static AttestationPolicy of(Set<String> measurements) {
        return new AttestationPolicy(measurements, DEFAULT_STATUSES, false);
    }

    /** Accepts a simulated platform, and nothing else. */
    public static AttestationPolicy simulated() {
        return new AttestationPolicy(Set.of(), DEFAULT_STATUSES, true);
    }

    /** Judges what {@link Platform#attest} returned, at the site's own time. */
    public Verdict verify(byte[] evidence, Instant now) throws Untrusted {
        Verdict verdict = Verifier.verify(Evidence.decode(evidence), now);
        if (verdict.simulated() && !allowSimulated) {
            throw new Untrusted(
                    Reason.SIMULATED,
                    "the enclave is simulated, so it hides nothing from its host, and this site's policy does not allow that");
        }
        boolean expected = verdict.simulated()
                ? verdict.measurement().equals(SimulatedPlatform.MEASUREMENT)
                : measurements.contains(verdict.measurement());
        if (!expected) {
            throw new Untrusted(
                    Reason.MEASUREMENT,
                    "the enclave's measurement is " + verdict.measurement()
                            + ", which this site's policy does not list");
        }
        if (!statuses.contains(verdict.status())) {
            throw new Untrusted(
                    Reason.TCB_STATUS,
                    "the platform's status is " + verdict.standing() + ", which this site's policy does not accept");
        }
        return verdict;
    }
}
