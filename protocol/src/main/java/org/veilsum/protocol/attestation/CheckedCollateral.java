package org.veilsum.protocol.attestation;

import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.veilsum.protocol.attestation.Chain.Role;
import org.veilsum.protocol.attestation.Untrusted.Reason;

/** Collateral that is current, is for the given platform, and is signed throughout under one root. */
final class CheckedCollateral {
    private final Document tcbInfo;
    private final Document qeIdentity;
    private final RevocationList rootList;
    private final RevocationList pckList;

    private record Document(Fields fields, Chain chain, Validity validity) {
        static Document verify(Collateral.Signed signed, String what, String id, int version, Instant now)
                throws Untrusted {
            Chain chain = Chain.verify(signed.chain(), Role.TCB_SIGNER, now);
            P256.verify(chain.leaf().getPublicKey(), signed.bytes(), signed.signature(), what);
            Fields fields = Fields.parse(signed.bytes(), what);
            if (fields.number("version") != version || !fields.text("id").equals(id)) {
                throw new Untrusted(Reason.WRONG_COLLATERAL, what + " is not of kind " + id + ", version " + version);
            }
            Validity validity = new Validity(fields.time("issueDate"), fields.time("nextUpdate"));
            validity.check(now, what);
            return new Document(fields, chain, validity);
        }
    }

    CheckedCollateral(Collateral collateral, PlatformId platform, Instant now) throws Untrusted {
        tcbInfo = Document.verify(collateral.tcbInfo(), "the TCB info", "SGX", 3, now);
        qeIdentity = Document.verify(collateral.qeIdentity(), "the QE identity", "QE", 2, now);
        Chain pckIssuer = Chain.verify(collateral.pckCrlChain(), Role.PCK_ISSUER, now);
        rootList = RevocationList.verify(collateral.rootCrl(), tcbInfo.chain.root(), now, "the root's revocation list");
        for (Chain chain : List.of(tcbInfo.chain, qeIdentity.chain, pckIssuer)) {
            checkUnderRoot(chain);
        }
        pckList = RevocationList.verify(collateral.pckCrl(), pckIssuer.leaf(), now, "the PCK revocation list");

        String fmspc = HexFormat.of().formatHex(tcbInfo.fields.hex("fmspc", Processor.FMSPC_BYTES));
        PlatformId covered = new PlatformId(fmspc, PlatformId.Authority.of(pckIssuer.leaf()));
        if (!covered.equals(platform)) {
            throw new Untrusted(
                    Reason.WRONG_COLLATERAL, "the collateral is for " + covered + ", but the platform is " + platform);
        }
    }

    /** Checks that a quote's chain has this collateral's root, and that no certificate in it is revoked. */
    void checkStanding(Chain pck) throws Untrusted {
        checkUnderRoot(pck);
        pckList.check(pck.leaf(), pck.certificates().get(1), "the processor's PCK certificate");
    }

    Fields tcbInfo() {
        return tcbInfo.fields;
    }

    Fields qeIdentity() {
        return qeIdentity.fields;
    }

    boolean simulated() {
        return tcbInfo.chain.simulated();
    }

    Instant expires() {
        return Stream.of(tcbInfo.validity, qeIdentity.validity, rootList.validity(), pckList.validity())
                .map(Validity::until)
                .min(Instant::compareTo)
                .orElseThrow();
    }

    /** One root throughout keeps a simulated root from vouching for any part of real evidence. */
    private void checkUnderRoot(Chain chain) throws Untrusted {
        if (!chain.root().equals(tcbInfo.chain.root())) {
            throw new Untrusted(Reason.UNKNOWN_ROOT, chain.role() + " has another root than the TCB info");
        }
        X509Certificate issuedByRoot = chain.certificates().reversed().get(1);
        rootList.check(issuedByRoot, chain.root(), "a certificate in " + chain.role());
    }
}
