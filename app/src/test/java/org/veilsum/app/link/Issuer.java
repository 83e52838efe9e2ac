package org.veilsum.app.link;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.IPAddress;
import org.veilsum.protocol.PartyId;

/** An authority that also issues what enrolment never would: short-lived certificates, and ones with no stated use. */
final class Issuer {
    static final Issuer STUDY = new Issuer("study");
    static final Issuer FOREIGN = new Issuer("another study");

    private final KeyPair keys = freshKeys();
    private final X500Name name;
    private final X509Certificate root;
    private final Map<PartyId, Credentials> usual = new ConcurrentHashMap<>();
    private final Map<X509Certificate, PartyId> holders = new ConcurrentHashMap<>();

    private Issuer(String title) {
        name = new X500Name("CN=" + title);
        root = sign(keys, name, Duration.ofDays(1), true, null, null);
    }

    X509Certificate root() {
        return root;
    }

    Credentials of(PartyId party) {
        return usual.computeIfAbsent(
                party,
                _ -> party.equals(PartyId.COORDINATOR) ? coordinator("127.0.0.1") : spoke(party, Duration.ofDays(1)));
    }

    Credentials coordinator(String host) {
        return issue(PartyId.COORDINATOR, Duration.ofDays(1), KeyPurposeId.id_kp_serverAuth, host);
    }

    Credentials spoke(PartyId party, Duration life) {
        return issue(party, life, KeyPurposeId.id_kp_clientAuth, null);
    }

    Credentials issue(PartyId party, Duration life, KeyPurposeId use, String host) {
        KeyPair own = freshKeys();
        X509Certificate certificate = sign(own, new X500Name("CN=" + party), life, false, use, host);
        holders.put(certificate, party);
        return new Credentials(own.getPrivate(), List.of(certificate), root);
    }

    /** Admits whoever this issuer gave the certificate to. */
    Gate gate() {
        return (certificate, _) -> holders.get(certificate);
    }

    private X509Certificate sign(
            KeyPair own, X500Name subject, Duration life, boolean authority, KeyPurposeId use, String host) {
        Instant now = Instant.now();
        var certificate = new JcaX509v3CertificateBuilder(
                name,
                BigInteger.valueOf(System.nanoTime()).abs(),
                Date.from(now.minus(Duration.ofDays(2))),
                Date.from(now.plus(life)),
                subject,
                own.getPublic());
        try {
            certificate.addExtension(Extension.basicConstraints, true, new BasicConstraints(authority));
            if (use != null) {
                certificate.addExtension(Extension.extendedKeyUsage, false, new ExtendedKeyUsage(use));
            }
            if (host != null) {
                int kind = IPAddress.isValid(host) ? GeneralName.iPAddress : GeneralName.dNSName;
                certificate.addExtension(
                        Extension.subjectAlternativeName, false, new GeneralNames(new GeneralName(kind, host)));
            }
            return new JcaX509CertificateConverter()
                    .getCertificate(
                            certificate.build(new JcaContentSignerBuilder("SHA256withECDSA").build(keys.getPrivate())));
        } catch (IOException | GeneralSecurityException | OperatorCreationException e) {
            throw new AssertionError(e);
        }
    }

    private static KeyPair freshKeys() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(256);
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new AssertionError(e);
        }
    }
}
