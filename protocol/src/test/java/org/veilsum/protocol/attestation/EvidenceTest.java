package org.veilsum.protocol.attestation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.veilsum.protocol.attestation.Untrusted.Reason;

/** Whatever bytes arrive, the only failure is an {@link Untrusted}. */
class EvidenceTest {
    private final byte[] evidence = new SimulatedPlatform().attest(new byte[Platform.REPORT_DATA_BYTES]);

    @Test
    void refusesEveryTruncation() throws Exception {
        for (int length = 0; length < evidence.length; length += 13) {
            malformed(Arrays.copyOf(evidence, length));
        }
        byte[] quote = Evidence.decode(evidence).quote();
        for (int length = 0; length < quote.length; length++) {
            byte[] cut = Arrays.copyOf(quote, length);
            assertThrows(Untrusted.class, () -> PlatformId.of(cut));
        }
    }

    @Test
    void refusesLaterVersions() throws Exception {
        String file = new String(Evidence.decode(evidence).collateral().encode(), StandardCharsets.UTF_8);
        byte[] later = file.replace("\"version\":1", "\"version\":2").getBytes(StandardCharsets.UTF_8);
        assertThat(assertThrows(Untrusted.class, () -> Collateral.decode(later)))
                .hasMessageContaining("has version 2");
        evidence[0] = 2;
        assertThat(malformed(evidence)).hasMessageContaining("has version 2");
    }

    @Test
    void refusesWhatIsTooLargeOrTooDeep() throws Exception {
        assertThat(malformed(Arrays.copyOf(evidence, Evidence.MAX_BYTES + 1))).hasMessageContaining("1 MiB");
        for (String json : new String[] {"[".repeat(500_000), "", "null", "[]", "{\"version\":1,\"version\":1}"}) {
            assertThrows(Untrusted.class, () -> Collateral.decode(json.getBytes(StandardCharsets.UTF_8)));
        }
        Evidence parts = Evidence.decode(evidence);
        Collateral c = parts.collateral();
        for (String der : new String[] {"3080".repeat(200_000), "30847fffffff", ""}) {
            var deep = new Collateral(
                    HexFormat.of().parseHex(der), c.pckCrl(), c.pckCrlChain(), c.tcbInfo(), c.qeIdentity());
            malformed(new Evidence(parts.quote(), deep).encode());
        }
        assertThrows(Untrusted.class, () -> Chain.parse("0\u0080".repeat(8000), Chain.Role.PCK));
    }

    @Test
    void randomDamageIsRefusedOrChangesNothing() {
        Random random = new Random(1);
        int refused = 0;
        for (int trial = 0; trial < 300; trial++) {
            byte[] damaged = evidence.clone();
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
            try {
                Verdict verdict = AttestationPolicy.simulated().verify(damaged, Instant.now());
                assertThat(verdict.reportData()).containsOnly(0);
                assertThat(verdict.simulated()).isTrue();
            } catch (Untrusted e) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(250);
    }

    private static Untrusted malformed(byte[] bytes) {
        Untrusted refusal = assertThrows(
                Untrusted.class, () -> AttestationPolicy.simulated().verify(bytes, Instant.now()));
        assertThat(refusal.reason()).isEqualTo(Reason.MALFORMED);
        return refusal;
    }
}
