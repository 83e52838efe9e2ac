package org.veilsum.protocol.attestation;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.veilsum.protocol.attestation.Untrusted.Reason;

/**
 * Certificates from a leaf up to a root, whose signatures and dates have been checked. Revocation is checked by {@link
 * CheckedCollateral}, which holds the lists.
 *
 * @param simulated true for every root but Intel's
 */
record Chain(Role role, List<X509Certificate> certificates, boolean simulated) {
    static final String SIMULATED_ROOT = "CN=Veilsum Simulated SGX Root CA";

    private static final String INTEL_ROOT_SHA256 = "44a0196b2b99f889b8e149e95b807a350e7424964399e885a7cbb8ccfab674d3";
    private static final int MAX_CHARS = 1 << 14;

    /** What a leaf is for. Its name must say so, or any processor's key could sign TCB info. */
    enum Role {
        PCK("PCK certificate", "SGX PCK Certificate", 3),
        PCK_ISSUER("PCK issuer's certificate", "SGX PCK P", 2),
        TCB_SIGNER("TCB signing certificate", "SGX TCB Signing", 2);

        private final String label;
        private final String namePart;
        private final int length;

        Role(String label, String namePart, int length) {
            this.label = label;
            this.namePart = namePart;
            this.length = length;
        }

        @Override
        public String toString() {
            return "the chain of the " + label;
        }
    }

    static Chain verify(String pem, Role role, Instant now) throws Untrusted {
        List<X509Certificate> certificates = parse(pem, role);
        boolean simulated = isSimulated(certificates.getLast(), role);
        // From the root down, so that no key is used before it has been vouched for.
        X509Certificate issuer = certificates.getLast();
        for (X509Certificate certificate : certificates.reversed()) {
            String what = "a certificate in " + role;
            if (issuer.getBasicConstraints() < 0
                    || !certificate.getIssuerX500Principal().equals(issuer.getSubjectX500Principal())
                    || certificate.hasUnsupportedCriticalExtension()) {
                throw Untrusted.malformed(what + " was not properly issued by the next one");
            }
            try {
                certificate.verify(issuer.getPublicKey());
            } catch (GeneralSecurityException e) {
                throw P256.badSignature(what);
            }
            Validity.of(certificate).check(now, what);
            issuer = certificate;
        }
        return new Chain(role, certificates, simulated);
    }

    /** Reads a chain of the right shape, and verifies nothing. */
    static List<X509Certificate> parse(String pem, Role role) throws Untrusted {
        if (pem.length() > MAX_CHARS) {
            throw Untrusted.malformed(role + " is larger than 16 KiB");
        }
        List<X509Certificate> certificates = new ArrayList<>();
        try {
            var in = new ByteArrayInputStream(pem.getBytes(StandardCharsets.ISO_8859_1));
            CertificateFactory factory = CertificateFactory.getInstance("X.509");
            while (certificates.size() < role.length) {
                certificates.add((X509Certificate) factory.generateCertificate(in));
            }
            if (certificates.getFirst().getSubjectX500Principal().getName().contains(role.namePart)) {
                return certificates;
            }
        } catch (CertificateException | RuntimeException e) {
            // The JDK's parser lets unchecked exceptions out on some damaged certificates.
            throw Untrusted.malformed(role + " is not " + role.length + " readable certificates");
        }
        throw Untrusted.malformed(role + " starts with a certificate made for another use");
    }

    X509Certificate leaf() {
        return certificates.getFirst();
    }

    X509Certificate root() {
        return certificates.getLast();
    }

    private static boolean isSimulated(X509Certificate root, Role role) throws Untrusted {
        try {
            if (HexFormat.of().formatHex(P256.sha256(root.getEncoded())).equals(INTEL_ROOT_SHA256)) {
                return false;
            }
        } catch (CertificateException e) {
            throw new IllegalStateException("a parsed certificate keeps its encoding", e);
        }
        if (root.getSubjectX500Principal().getName().equals(SIMULATED_ROOT)) {
            return true;
        }
        throw new Untrusted(Reason.UNKNOWN_ROOT, role + " does not end in Intel's SGX root certificate");
    }
}
