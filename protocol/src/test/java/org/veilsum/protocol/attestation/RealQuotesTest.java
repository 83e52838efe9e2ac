package org.veilsum.protocol.attestation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.veilsum.protocol.attestation.Untrusted.Reason;
import tools.jackson.databind.node.ObjectNode;

/** Quotes from real processors, published by Phala and Automata. The expected verdicts are those of dcap-qvl 0.3.9. */
@Tag("full")
class RealQuotesTest {
    private static final Path DATA = Path.of(System.getProperty("veilsum.data"), "sgx");
    private static final Instant JULY = Instant.parse("2025-07-01T00:00:00Z");
    private static final Instant AUGUST = Instant.parse("2025-08-20T00:00:00Z");

    private Evidence phala;
    private Evidence automata;

    @BeforeEach
    void read() throws Exception {
        phala = new Evidence(
                Files.readAllBytes(DATA.resolve("phala/sgx_quote")), collateral("phala/sgx_quote_collateral.json"));
        String hex = Files.readString(DATA.resolve("automata/quotev3.hex")).strip();
        automata = new Evidence(HexFormat.of().parseHex(hex), collateral("automata/assembled_collateral_00606a.json"));
    }

    @Test
    void acceptsPhalasQuote() throws Exception {
        Verdict verdict = lenient(phala).verify(phala.encode(), JULY);
        assertThat(verdict.status()).isEqualTo(TcbStatus.CONFIGURATION_AND_SW_HARDENING_NEEDED);
        assertThat(verdict.advisories()).containsExactly("INTEL-SA-00289", "INTEL-SA-00615");
        assertThat(verdict.simulated()).isFalse();
        assertThat(verdict.reportData()).asString().startsWith("Hello, world!");
        assertThat(PlatformId.of(phala.quote())).hasToString("FMSPC 00A067110000 under the processor CA");
    }

    @Test
    void acceptsAutomatasQuote() throws Exception {
        Verdict verdict = lenient(automata).verify(automata.encode(), AUGUST);
        assertThat(verdict.toString()).startsWith("SGX enclave").endsWith("SWHardeningNeeded (INTEL-SA-00615)");
        assertThat(PlatformId.of(automata.quote())).hasToString("FMSPC 00606A000000 under the platform CA");
    }

    @Test
    void theSimulatedPlatformsEncoderReproducesRealQuotes() throws Exception {
        assertThat(Quote.decode(phala.quote()).encode()).isEqualTo(phala.quote());
        assertThat(Quote.decode(automata.quote()).encode()).isEqualTo(automata.quote());
    }

    @Test
    void refusesADebugEnclave() throws Exception {
        byte[] quote = Files.readAllBytes(DATA.resolve("automata/quote_sgx.bin"));
        assertThat(refusal(new Evidence(quote, phala.collateral()), JULY).reason())
                .isEqualTo(Reason.DEBUG);
    }

    @Test
    void refusesExpiredTcbInfo() {
        assertThat(refusal(phala, Instant.parse("2027-01-02T00:00:00Z")))
                .hasMessage("the TCB info expired at 2025-07-19T10:56:11Z");
    }

    @Test
    void refusesAChangedReport() {
        phala.quote()[120] ^= 1;
        assertThat(refusal(phala, JULY)).hasMessage("the signature on the enclave's report is not valid");
    }

    @Test
    void refusesAChangeToTheSignedBytes() throws Exception {
        new Tampering(phala, lenient(phala), JULY).quote();
        new Tampering(phala, lenient(phala), JULY).collateral();
        new Tampering(automata, lenient(automata), AUGUST).quote();
    }

    @Test
    void theDefaultPolicyWantsAPatchedPlatformAndAListedMeasurement() {
        var strict = AttestationPolicy.of(lenient(phala).measurements());
        assertThat(assertThrows(Untrusted.class, () -> strict.verify(phala.encode(), JULY)))
                .hasMessageContaining("ConfigurationAndSWHardeningNeeded (INTEL-SA-00289, INTEL-SA-00615)");
        assertThat(assertThrows(Untrusted.class, () -> lenient(automata).verify(phala.encode(), JULY))
                        .reason())
                .isEqualTo(Reason.MEASUREMENT);
    }

    @Test
    void refusesAnotherPlatformsCollateral() {
        assertThat(refusal(new Evidence(phala.quote(), automata.collateral()), AUGUST)
                        .reason())
                .isEqualTo(Reason.WRONG_COLLATERAL);
    }

    @Test
    void aSimulatedRootCannotImproveARealPlatformsStatus() {
        var root = SimulatedSigner.root(Chain.SIMULATED_ROOT, new Validity(JULY, AUGUST));
        var signer = root.issue("CN=Intel SGX TCB Signing", false);
        Collateral real = phala.collateral();
        var tcbInfo = signer.sign(real.tcbInfo().body().replace("ConfigurationAndSWHardeningNeeded", "UpToDate"));
        var issuer = root.issue("CN=Intel SGX PCK Processor CA", true);
        var forged = new Collateral(
                root.revocationList(),
                issuer.revocationList(),
                issuer.chain(),
                tcbInfo,
                signer.sign(real.qeIdentity().body()));
        assertThat(refusal(new Evidence(phala.quote(), forged), JULY).reason()).isEqualTo(Reason.UNKNOWN_ROOT);
    }

    @Test
    void intelsRootCannotBeBorrowedForASimulatedChain() throws Exception {
        var intel = Chain.parse(phala.collateral().tcbInfo().chain(), Chain.Role.TCB_SIGNER)
                .getLast();
        String name = "CN=Intel SGX Root CA,O=Intel Corporation,L=Santa Clara,ST=CA,C=US";
        var root = SimulatedSigner.root(name, new Validity(JULY, AUGUST));
        String chain = root.issue("CN=Intel SGX TCB Signing", false)
                .chain()
                .replace(root.chain(), SimulatedSigner.pem(intel.getEncoded()));
        assertThat(assertThrows(Untrusted.class, () -> Chain.verify(chain, Chain.Role.TCB_SIGNER, JULY))
                        .reason())
                .isEqualTo(Reason.SIGNATURE);
    }

    private static Untrusted refusal(Evidence evidence, Instant now) {
        return assertThrows(Untrusted.class, () -> lenient(evidence).verify(evidence.encode(), now));
    }

    /** The most that a site can allow, so that every refusal is the verifier's. */
    private static AttestationPolicy lenient(Evidence evidence) {
        String measurement = HexFormat.of().formatHex(evidence.quote(), 112, 144);
        return new AttestationPolicy(Set.of(measurement), EnumSet.complementOf(EnumSet.of(TcbStatus.REVOKED)), true);
    }

    private static Collateral collateral(String file) throws Exception {
        var json = (ObjectNode) Fields.JSON.readTree(Files.readAllBytes(DATA.resolve(file)));
        return Collateral.decode(Fields.JSON.writeValueAsBytes(json.put("version", 1)));
    }
}
