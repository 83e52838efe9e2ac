package org.veilsum.app.link;

import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;

/** The JDK's certificate checks against one authority, with each failure put in plain words. */
final class Trust extends X509ExtendedTrustManager {
    private static final String FOREIGN = "was not issued by this study's authority";
    private static final String EARLY = "is not valid";
    private static final String EXPIRED = "expired";
    private static final String SERVER_AUTH = "1.3.6.1.5.5.7.3.1";

    private final X509Certificate authority;
    private final X509ExtendedTrustManager checks;
    private final Consumer<String> complaints;

    /** Each complaint completes a sentence that begins "the certificate". */
    Trust(X509Certificate authority, Consumer<String> complaints) {
        this.authority = authority;
        this.complaints = complaints;
        try {
            KeyStore anchors = KeyStore.getInstance(KeyStore.getDefaultType());
            anchors.load(null, null);
            anchors.setCertificateEntry("authority", authority);
            TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
            factory.init(anchors);
            checks = (X509ExtendedTrustManager) factory.getTrustManagers()[0];
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException("this JDK cannot check certificates", e);
        }
    }

    /** What is plainly wrong with a chain, whatever it is used for. Finding nothing does not make it trusted. */
    Optional<String> fault(List<X509Certificate> chain) {
        try {
            chain.getLast().verify(authority.getPublicKey());
        } catch (GeneralSecurityException _) {
            return Optional.of(FOREIGN + ", but in the name of "
                    + Reasons.printable(chain.getLast().getIssuerX500Principal().getName()));
        }
        return outOfDate(chain.getFirst());
    }

    /** A complaint about a client, less the name or date that the certificate's maker chose. */
    static String kind(String fault) {
        return Stream.of(FOREIGN, EARLY, EXPIRED)
                .filter(fault::startsWith)
                .findAny()
                .orElse(fault);
    }

    static Optional<String> outOfDate(X509Certificate certificate) {
        Instant now = Instant.now();
        Instant from = certificate.getNotBefore().toInstant();
        Instant to = certificate.getNotAfter().toInstant();
        if (now.isBefore(from)) {
            return Optional.of(EARLY + " before " + from + "; check the clocks at both ends");
        }
        return now.isAfter(to) ? Optional.of(EXPIRED + " at " + to + " and must be renewed") : Optional.empty();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine) throws CertificateException {
        try {
            checks.checkClientTrusted(chain, type, engine);
        } catch (CertificateException e) {
            throw complain(fault(List.of(chain)).orElse("is not one for a site, helper or enclave"), e);
        }
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine) throws CertificateException {
        try {
            // The JDK lets a certificate with no stated use serve, and the same authority issues the sites' ones.
            List<String> uses = chain[0].getExtendedKeyUsage();
            if (uses == null || !uses.contains(SERVER_AUTH)) {
                throw new CertificateException("not for servers");
            }
            checks.checkServerTrusted(chain, type);
        } catch (CertificateException e) {
            throw complain(fault(List.of(chain)).orElse("is not a coordinator's"), e);
        }
        try {
            checks.checkServerTrusted(chain, type, engine);
        } catch (CertificateException e) {
            throw complain(
                    "is for " + names(chain[0]) + ", not for " + engine.getPeerHost()
                            + "; connect by a name that it lists, or have it issued again with this one",
                    e);
        }
    }

    private static String names(X509Certificate certificate) throws CertificateException {
        Collection<List<?>> names = certificate.getSubjectAlternativeNames();
        return names == null
                ? "no host"
                : Reasons.printable(String.join(
                        " and ",
                        names.stream().map(name -> String.valueOf(name.get(1))).toList()));
    }

    private CertificateException complain(String fault, CertificateException cause) {
        complaints.accept(fault);
        return new CertificateException(fault, cause);
    }

    /** None is named, so that a stranger learns nothing, and a foreign certificate is shown and can be explained. */
    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return new X509Certificate[0];
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket) throws CertificateException {
        checkClientTrusted(chain, type);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket) throws CertificateException {
        checkServerTrusted(chain, type);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
        checkServerTrusted(chain, type);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {
        throw new CertificateException("certificates are checked only in an SSLEngine's handshake");
    }
}
