package org.veilsum.protocol.attestation;

import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.veilsum.protocol.attestation.Untrusted.Reason;

/** The checks that no policy can waive. Real and simulated evidence take the same path. */
final class Verifier {
    private Verifier() {}

    static Verdict verify(Evidence evidence, Instant now) throws Untrusted {
        Quote quote = Quote.decode(evidence.quote());
        Report report = quote.report();
        Chain pck = Chain.verify(quote.pckChain(), Chain.Role.PCK, now);
        P256.verify(
                pck.leaf().getPublicKey(),
                quote.qeReport().bytes(),
                quote.qeSignature(),
                "the quoting enclave's report");
        if (!Arrays.equals(quote.qeReport().data(), Quote.keyBinding(quote.attestationKey(), quote.authentication()))) {
            throw new Untrusted(Reason.SIGNATURE, "the quoting enclave does not vouch for the attestation key");
        }
        P256.verify(
                P256.key(quote.attestationKey()),
                Quote.signedPart(quote.header(), report),
                quote.signature(),
                "the enclave's report");
        if (report.debug()) {
            throw new Untrusted(Reason.DEBUG, "the enclave runs in debug mode, so its host can read its memory");
        }

        Processor processor = Processor.of(pck.leaf());
        var collateral = new CheckedCollateral(
                evidence.collateral(), processor.certifiedBy(pck.certificates().get(1)), now);
        collateral.checkStanding(pck);
        TcbLevel quoting = TcbLevel.of(quote.qeReport(), collateral.qeIdentity());
        TcbLevel platform = TcbLevel.of(processor, collateral.tcbInfo());
        TcbStatus status = platform.status().with(quoting.status());
        if (status == TcbStatus.REVOKED) {
            throw new Untrusted(Reason.REVOKED, "the platform's microcode or quoting enclave has been revoked");
        }
        List<String> advisories = Stream.concat(platform.advisories().stream(), quoting.advisories().stream())
                .distinct()
                .toList();
        String measurement = HexFormat.of().formatHex(report.field(Report.MEASUREMENT, 32));
        return new Verdict(report.data(), measurement, status, advisories, pck.simulated());
    }
}
