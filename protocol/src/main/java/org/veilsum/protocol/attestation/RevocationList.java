package org.veilsum.protocol.attestation;

import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509CRL;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Set;
import org.veilsum.protocol.attestation.Untrusted.Reason;

/** A complete and current list of the certificates that one issuer has withdrawn. */
record RevocationList(X509CRL list, X509Certificate issuer, Validity validity) {
    static RevocationList verify(byte[] der, X509Certificate issuer, Instant now, String what) throws Untrusted {
        X509CRL list;
        try {
            list = (X509CRL) CertificateFactory.getInstance("X.509").generateCRL(new ByteArrayInputStream(der));
        } catch (GeneralSecurityException | RuntimeException e) {
            // The JDK's parser lets unchecked exceptions out on some damaged lists.
            throw Untrusted.malformed(what + " cannot be read");
        }
        try {
            list.verify(issuer.getPublicKey());
        } catch (GeneralSecurityException e) {
            throw P256.badSignature(what);
        }
        // A critical extension would mark a partial list, on which absence proves nothing.
        Set<String> critical = list.getCriticalExtensionOIDs();
        if (list.getNextUpdate() == null
                || (critical != null && !critical.isEmpty())
                || !list.getIssuerX500Principal().equals(issuer.getSubjectX500Principal())) {
            throw Untrusted.malformed(what + " is not its issuer's complete and dated list");
        }
        Validity validity = new Validity(
                list.getThisUpdate().toInstant(), list.getNextUpdate().toInstant());
        validity.check(now, what);
        return new RevocationList(list, issuer, validity);
    }

    /** Passes only a certificate that {@code itsIssuer} signed and that this list both covers and leaves out. */
    void check(X509Certificate certificate, X509Certificate itsIssuer, String what) throws Untrusted {
        if (!itsIssuer.getPublicKey().equals(issuer.getPublicKey())) {
            throw new Untrusted(Reason.WRONG_COLLATERAL, "the collateral has no revocation list that covers " + what);
        }
        if (list.getRevokedCertificate(certificate.getSerialNumber()) != null) {
            throw new Untrusted(Reason.REVOKED, what + " has been revoked");
        }
    }
}
