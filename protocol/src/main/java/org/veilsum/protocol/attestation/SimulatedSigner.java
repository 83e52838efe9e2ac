package org.veilsum.protocol.attestation;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.KeyPair;
import java.util.Base64;
import java.util.Date;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.CRLReason;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.cert.X509v2CRLBuilder;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.operator.ContentSigner;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.veilsum.crypto.Prg;

/** A fresh key with its certificate, which stands in for one of Intel's. All that it signs has one validity. */
final class SimulatedSigner {
    private final KeyPair keys = P256.generate();
    private final BigInteger serial = Prg.fresh().bits(128).add(BigInteger.ONE);
    private final X500Name name;
    private final Validity validity;
    private String chain = "";

    private SimulatedSigner(String name, Validity validity) {
        this.name = new X500Name(name);
        this.validity = validity;
    }

    static SimulatedSigner root(String name, Validity validity) {
        SimulatedSigner root = new SimulatedSigner(name, validity);
        return root.certify(root, true);
    }

    SimulatedSigner issue(String subject, boolean authority, Extension... extensions) {
        return certify(new SimulatedSigner(subject, validity), authority, extensions);
    }

    /** The PEM certificates from this signer up to its root. */
    String chain() {
        return chain;
    }

    byte[] sign(byte[] message) {
        return P256.sign(keys.getPrivate(), message);
    }

    Collateral.Signed sign(String json) {
        return new Collateral.Signed(json, sign(json.getBytes(StandardCharsets.UTF_8)), chain);
    }

    byte[] revocationList(SimulatedSigner... revoked) {
        Date from = Date.from(validity.from());
        var list = new X509v2CRLBuilder(name, from).setNextUpdate(Date.from(validity.until()));
        for (SimulatedSigner signer : revoked) {
            list.addCRLEntry(signer.serial, from, CRLReason.keyCompromise);
        }
        try {
            return list.build(contentSigner()).getEncoded();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private SimulatedSigner certify(SimulatedSigner subject, boolean authority, Extension... extensions) {
        var key = SubjectPublicKeyInfo.getInstance(subject.keys.getPublic().getEncoded());
        var certificate = new X509v3CertificateBuilder(
                name, subject.serial, Date.from(validity.from()), Date.from(validity.until()), subject.name, key);
        try {
            certificate.addExtension(Extension.basicConstraints, true, new BasicConstraints(authority));
            for (Extension extension : extensions) {
                certificate.addExtension(extension);
            }
            subject.chain = pem(certificate.build(contentSigner()).getEncoded()) + chain;
            return subject;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String pem(byte[] certificate) {
        String lines = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(certificate);
        return "-----BEGIN CERTIFICATE-----\n" + lines + "\n-----END CERTIFICATE-----\n";
    }

    private ContentSigner contentSigner() {
        try {
            return new JcaContentSignerBuilder("SHA256withECDSA").build(keys.getPrivate());
        } catch (OperatorCreationException e) {
            throw new IllegalStateException(e);
        }
    }
}
