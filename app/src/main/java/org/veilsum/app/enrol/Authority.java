package org.veilsum.app.enrol;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PublicKey;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x500.X500NameBuilder;
import org.bouncycastle.asn1.x500.style.BCStyle;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.IPAddress;
import org.veilsum.app.link.Address;
import org.veilsum.app.store.Document;
import org.veilsum.app.store.DurableFile;
import org.veilsum.app.store.Folder;
import org.veilsum.crypto.Hash;
import org.veilsum.crypto.Prg;
import org.veilsum.learning.BadInput;
import org.veilsum.protocol.PartyId;

/** The lead's certificate authority. It admits parties to the network; it cannot read or forge what they send. */
final class Authority {
    private static final String FILE = "authority.json";
    private static final String KIND = "authority";
    private static final Duration OWN_LIFE = Duration.ofDays(30 * 365);
    private static final Duration LIFE = Duration.ofDays(2 * 365);

    /** So that a machine whose clock is behind accepts a new certificate. */
    private static final Duration SKEW = Duration.ofDays(1);

    private final KeyPair keys;

    private Authority(KeyPair keys) {
        this.keys = keys;
    }

    static Authority create(Folder folder) throws IOException {
        if (!Files.exists(folder.resolve(FILE))) {
            DurableFile.replaceSecret(
                    folder.resolve(FILE), Document.encode(TlsKeys.write(Document.create(KIND), TlsKeys.fresh())));
        }
        return in(folder.path());
    }

    static Authority in(Path folder) throws IOException {
        if (!Files.exists(folder.resolve(FILE))) {
            throw new BadInput(
                    folder + " is not the lead's folder: it has no " + FILE + ". 'veilsum enrol lead' makes one.");
        }
        return new Authority(TlsKeys.read(Document.read(DurableFile.ownerOnly(folder.resolve(FILE)), KIND)));
    }

    X509Certificate certifySelf() throws IOException {
        return sign(draft(ownName(), keys.getPublic(), OWN_LIFE)
                .addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
                .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign)));
    }

    /** Only the coordinator's certificate can serve, and only under the roster's address. */
    Roster.Member certify(Applicant party, Address address) throws IOException {
        boolean serves = party.id().equals(PartyId.COORDINATOR);
        X509v3CertificateBuilder draft = draft(name(party.id().name()), party.tls(), LIFE)
                .addExtension(Extension.basicConstraints, true, new BasicConstraints(false))
                .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature))
                .addExtension(
                        Extension.extendedKeyUsage,
                        false,
                        new ExtendedKeyUsage(serves ? KeyPurposeId.id_kp_serverAuth : KeyPurposeId.id_kp_clientAuth));
        if (serves) {
            int kind = IPAddress.isValid(address.host()) ? GeneralName.iPAddress : GeneralName.dNSName;
            draft.addExtension(
                    Extension.subjectAlternativeName, false, new GeneralNames(new GeneralName(kind, address.host())));
        }
        return new Roster.Member(party, sign(draft));
    }

    /** No party can have this name, since it holds a colon. */
    private X500Name ownName() {
        byte[] hash = Hash.of(KIND).add(keys.getPublic().getEncoded()).done();
        return name("Veilsum lead: " + Fingerprint.of(hash));
    }

    private static X500Name name(String common) {
        return new X500NameBuilder().addRDN(BCStyle.CN, common).build();
    }

    private X509v3CertificateBuilder draft(X500Name subject, PublicKey key, Duration life) {
        Instant now = Instant.now();
        return new JcaX509v3CertificateBuilder(
                ownName(),
                Prg.fresh().bits(127).setBit(126),
                Date.from(now.minus(SKEW)),
                Date.from(now.plus(life)),
                subject,
                key);
    }

    private X509Certificate sign(X509v3CertificateBuilder draft) throws IOException {
        try {
            return TlsKeys.certificate(
                    draft.build(new JcaContentSignerBuilder(TlsKeys.SIGNATURE).build(keys.getPrivate()))
                            .getEncoded());
        } catch (OperatorCreationException | GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
