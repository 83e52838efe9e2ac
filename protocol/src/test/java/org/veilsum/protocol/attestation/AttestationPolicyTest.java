package org.veilsum.protocol.attestation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.veilsum.crypto.Prg;
import org.veilsum.protocol.attestation.Collateral.Signed;
import org.veilsum.protocol.attestation.Untrusted.Reason;

/** Each fault is properly signed by a simulated platform, so only the check meant for it can catch it. */
class AttestationPolicyTest {
    private final AttestationPolicy policy = AttestationPolicy.simulated();
    private final Instant now = Instant.now();
    private final SimulatedPlatform platform = new SimulatedPlatform();
    private final Collateral sound = platform.collateral;
    private final byte[] data = Prg.expand(new byte[32]).bytes(Platform.REPORT_DATA_BYTES);
    private final byte[] quote = Evidence.decode(platform.attest(data)).quote();

    AttestationPolicyTest() throws Untrusted {}

    @Test
    void returnsTheReportDataAndSaysSimulated() throws Exception {
        Verdict verdict = policy.verify(platform.attest(data), now);
        assertThat(verdict.reportData()).isEqualTo(data);
        assertThat(verdict.simulated()).isTrue();
        assertThat(verdict.toString()).startsWith("simulated");
    }

    @Test
    void refusesASimulatedPlatformByDefaultEvenIfItsMeasurementIsListed() {
        var hardware = AttestationPolicy.of(Set.of(SimulatedPlatform.MEASUREMENT));
        assertThat(assertThrows(Untrusted.class, () -> hardware.verify(platform.attest(data), now))
                        .reason())
                .isEqualTo(Reason.SIMULATED);
    }

    @Test
    void refusesARootThatOnlyHasIntelsName() throws Exception {
        var impostor = new SimulatedPlatform("CN=Intel SGX Root CA,O=Intel Corporation,L=Santa Clara,ST=CA,C=US");
        refused(Evidence.decode(impostor.attest(data)), Reason.UNKNOWN_ROOT, "Intel's SGX root");
    }

    @Test
    void refusesCollateralUnderAnotherRoot() {
        Collateral other = new SimulatedPlatform().collateral;
        refused(new Evidence(quote, other), Reason.UNKNOWN_ROOT, "another root");
        refused(documents(sound.tcbInfo(), other.qeIdentity()), Reason.UNKNOWN_ROOT, "another root");
    }

    @Test
    void refusesAChangeToTheSignedBytes() throws Exception {
        var tampering = new Tampering(new Evidence(quote, sound), policy, now);
        tampering.quote();
        tampering.collateral();
    }

    @Test
    void refusesADebugEnclave() throws Exception {
        refused(reportWith(Report.ATTRIBUTES, Report.DEBUG_FLAG), Reason.DEBUG, "debug mode");
    }

    @Test
    void refusesAnotherMeasurement() throws Exception {
        refused(reportWith(Report.MEASUREMENT + 31, 1), Reason.MEASUREMENT, "does not list");
    }

    @Test
    void refusesEachRevokedCertificate() {
        refused(lists(sound.rootCrl(), platform.pckIssuer.revocationList(platform.pck)), Reason.REVOKED, "processor's");
        refused(lists(platform.root.revocationList(platform.pckIssuer), sound.pckCrl()), Reason.REVOKED, "PCK issuer");
        refused(lists(platform.root.revocationList(platform.tcbSigner), sound.pckCrl()), Reason.REVOKED, "TCB signing");
    }

    @Test
    void refusesARevocationListFromAnotherIssuer() {
        refused(lists(sound.rootCrl(), sound.rootCrl()), Reason.SIGNATURE, "PCK revocation list");
        var namesake = platform.root.issue("CN=Simulated SGX PCK Processor CA", true);
        var collateral = new Collateral(
                sound.rootCrl(), namesake.revocationList(), namesake.chain(), sound.tcbInfo(), sound.qeIdentity());
        refused(new Evidence(quote, collateral), Reason.WRONG_COLLATERAL, "no revocation list that covers");
    }

    @Test
    void refusesARevocationListOutsideItsDates() throws Exception {
        var root =
                Chain.parse(platform.pckIssuer.chain(), Chain.Role.PCK_ISSUER).getLast();
        Instant late = now.plus(Duration.ofDays(3651));
        assertThat(assertThrows(Untrusted.class, () -> RevocationList.verify(sound.rootCrl(), root, late, "the list")))
                .hasMessageStartingWith("the list expired");
    }

    @Test
    void refusesCertificatesOutsideTheirDates() {
        byte[] evidence = platform.attest(data);
        assertThat(assertThrows(Untrusted.class, () -> policy.verify(evidence, now.plus(Duration.ofDays(3651)))))
                .hasMessageContaining("PCK certificate expired");
        assertThat(assertThrows(Untrusted.class, () -> policy.verify(evidence, now.minus(Duration.ofDays(2)))))
                .hasMessageContaining("clock");
    }

    @Test
    void refusesExpiredDocuments() {
        UnaryOperator<String> expire = json -> json.replaceFirst("(?<=nextUpdate\":\")\\d{4}", "2001");
        refused(tcbInfo(expire), Reason.DATE, "TCB info expired");
        refused(qeIdentity(expire), Reason.DATE, "QE identity expired");
    }

    @Test
    void onlyTheTcbSignerMaySignDocuments() {
        String body = sound.tcbInfo().body();
        refused(documents(platform.pckIssuer.sign(body), sound.qeIdentity()), Reason.MALFORMED, "another use");
        var underAProcessor = platform.pck.issue("CN=SGX TCB Signing", false);
        refused(documents(underAProcessor.sign(body), sound.qeIdentity()), Reason.UNKNOWN_ROOT, "root");
    }

    @Test
    void onlyAnAuthorityMayIssueCertificates() {
        String chain = platform.tcbSigner.issue("CN=SGX PCK Certificate", false).chain();
        assertThat(assertThrows(Untrusted.class, () -> Chain.verify(chain, Chain.Role.PCK, now)))
                .hasMessageContaining("not properly issued");
    }

    @Test
    void refusesDocumentsMadeForSomethingElse() {
        refused(tcbInfo(json -> json.replace("000000000000", "00606A000000")), Reason.WRONG_COLLATERAL, "00606A000000");
        refused(tcbInfo(json -> json.replace("\"0000\"", "\"0001\"")), Reason.WRONG_COLLATERAL, "provisioning");
        refused(tcbInfo(json -> json.replace("SGX", "TDX")), Reason.WRONG_COLLATERAL, "kind SGX");
        refused(tcbInfo(json -> json.replace("version\":3", "version\":4")), Reason.WRONG_COLLATERAL, "version 3");
        refused(qeIdentity(json -> json.replace("QE", "QVE")), Reason.WRONG_COLLATERAL, "kind QE");
    }

    @Test
    void refusesAnotherQuotingEnclave() {
        for (String field : new String[] {"mrsigner\":\"", "isvprodid\":", "miscselect\":\"", "attributes\":\""}) {
            refused(
                    qeIdentity(json -> json.replaceFirst(field + ".", field + (json.contains(field + 8) ? 9 : 8))),
                    Reason.QUOTING_ENCLAVE,
                    "another enclave");
        }
    }

    @Test
    void acceptsOnlyTheStatusesThatThePolicyNames() throws Exception {
        Evidence weak = tcbInfo(
                json -> json.replace("\"UpToDate\"", "\"SWHardeningNeeded\",\"advisoryIDs\":[\"INTEL-SA-00615\"]"));
        refused(weak, Reason.TCB_STATUS, "SWHardeningNeeded (INTEL-SA-00615)");
        var lenient = new AttestationPolicy(Set.of(), Set.of(TcbStatus.SW_HARDENING_NEEDED), true);
        assertThat(lenient.verify(weak.encode(), now).advisories()).containsExactly("INTEL-SA-00615");
        refused(tcbInfo(json -> json.replace("UpToDate", "Revoked")), Reason.REVOKED, "revoked");
        refused(tcbInfo(json -> json.replace("UpToDate", "Splendid")), Reason.MALFORMED, "tcbStatus");
    }

    @Test
    void theQuotingEnclaveLowersTheStatus() {
        refused(qeIdentity(json -> json.replace("UpToDate", "OutOfDate")), Reason.TCB_STATUS, "is OutOfDate,");
        refused(qeIdentity(json -> json.replace("UpToDate", "Revoked")), Reason.REVOKED, "revoked");
        assertThat(TcbStatus.CONFIGURATION_NEEDED.with(TcbStatus.OUT_OF_DATE))
                .isEqualTo(TcbStatus.OUT_OF_DATE_CONFIGURATION_NEEDED);
    }

    @Test
    void oneLowVersionNumberMissesALevel() {
        refused(tcbInfo(json -> json.replace("{\"svn\":1}]", "{\"svn\":2}]")), Reason.TCB_STATUS, "microcode is older");
        refused(tcbInfo(json -> json.replace("pcesvn\":1", "pcesvn\":2")), Reason.TCB_STATUS, "microcode is older");
        refused(qeIdentity(json -> json.replace("isvsvn\":1", "isvsvn\":2")), Reason.TCB_STATUS, "enclave is older");
    }

    @Test
    void refusesAnInvalidPolicyOrReportData() {
        assertThatIllegalArgumentException().isThrownBy(() -> AttestationPolicy.of(Set.of("abc")));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new AttestationPolicy(Set.of(), Set.of(TcbStatus.REVOKED), false));
        assertThatIllegalArgumentException().isThrownBy(() -> platform.attest(new byte[32]));
        assertThat(AttestationPolicy.of(Set.of("AB".repeat(32))).measurements()).containsExactly("ab".repeat(32));
    }

    private Evidence reportWith(int offset, int flip) throws Untrusted {
        Report report = Quote.decode(quote).report();
        report.bytes()[offset] ^= (byte) flip;
        return new Evidence(platform.quote(report), sound);
    }

    private Evidence lists(byte[] root, byte[] pck) {
        return new Evidence(quote, new Collateral(root, pck, sound.pckCrlChain(), sound.tcbInfo(), sound.qeIdentity()));
    }

    private Evidence tcbInfo(UnaryOperator<String> edit) {
        return documents(platform.tcbSigner.sign(edit.apply(sound.tcbInfo().body())), sound.qeIdentity());
    }

    private Evidence qeIdentity(UnaryOperator<String> edit) {
        return documents(
                sound.tcbInfo(),
                platform.tcbSigner.sign(edit.apply(sound.qeIdentity().body())));
    }

    private Evidence documents(Signed tcbInfo, Signed qeIdentity) {
        return new Evidence(
                quote, new Collateral(sound.rootCrl(), sound.pckCrl(), sound.pckCrlChain(), tcbInfo, qeIdentity));
    }

    private void refused(Evidence evidence, Reason reason, String words) {
        Untrusted refusal = assertThrows(Untrusted.class, () -> policy.verify(evidence.encode(), now));
        assertThat(refusal).hasMessageContaining(words);
        assertThat(refusal.reason()).isEqualTo(reason);
    }
}
