package org.veilsum.app.enrol;

import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PublicKey;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import org.veilsum.app.store.Document;
import tools.jackson.databind.node.ObjectNode;

/** The P-256 keys of TLS, which are separate from those that sign and seal a protocol's messages. */
final class TlsKeys {
    static final String SIGNATURE = "SHA256withECDSA";

    private TlsKeys() {}

    static KeyPair fresh() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    static PublicKey publicKey(byte[] encoded) throws GeneralSecurityException {
        return KeyFactory.getInstance("EC").generatePublic(new X509EncodedKeySpec(encoded));
    }

    static X509Certificate certificate(byte[] encoded) throws GeneralSecurityException {
        return (X509Certificate)
                CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(encoded));
    }

    static byte[] encode(X509Certificate certificate) {
        try {
            return certificate.getEncoded();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    static ObjectNode write(ObjectNode document, KeyPair pair) {
        return document.put("tls_private", pair.getPrivate().getEncoded())
                .put("tls_public", pair.getPublic().getEncoded());
    }

    static KeyPair read(Document document) {
        return new KeyPair(
                document.value("tls_public", TlsKeys::publicKey),
                document.value(
                        "tls_private",
                        encoded -> KeyFactory.getInstance("EC").generatePrivate(new PKCS8EncodedKeySpec(encoded))));
    }
}
