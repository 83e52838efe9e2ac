package org.veilsum.app.sgx;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLDecoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.HexFormat;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;
import org.veilsum.app.store.DurableFile;
import org.veilsum.learning.BadInput;
import org.veilsum.protocol.attestation.Collateral;
import org.veilsum.protocol.attestation.Collateral.Signed;
import org.veilsum.protocol.attestation.Evidence;
import org.veilsum.protocol.attestation.PlatformId;
import org.veilsum.protocol.attestation.Untrusted;

/**
 * A client of Intel's Provisioning Certificate Caching Service, API version 4. It talks to the given address alone: it
 * follows no redirect, and no address in a certificate.
 */
final class Pccs implements AutoCloseable {
    private static final int TIMEOUT_SECONDS = 30;

    private final String api;
    private final HttpClient client;

    /** Takes the server's address with or without the API's path, which Intel's own configuration file includes. */
    Pccs(URI address, @Nullable Path certificate) throws IOException {
        boolean web = "https".equalsIgnoreCase(address.getScheme()) || "http".equalsIgnoreCase(address.getScheme());
        if (!web
                || address.getHost() == null
                || address.getPort() > 65_535
                || address.getUserInfo() != null
                || address.getQuery() != null
                || address.getFragment() != null) {
            throw new BadInput("--pccs must have the form https://HOST:PORT");
        }
        api = address.toString().replaceFirst("(/sgx/certification/v\\d)?/*$", "") + "/sgx/certification/v4/";
        HttpClient.Builder builder = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
        client = (certificate == null ? builder : builder.sslContext(trusting(certificate))).build();
    }

    /** Returns what the server says, unchecked. */
    Collateral fetch(PlatformId platform) throws Untrusted, InterruptedException {
        var tcbInfo = get("tcb?fmspc=" + platform.fmspc());
        var qeIdentity = get("qe/identity");
        var pckCrl = get("pckcrl?ca=" + platform.ca() + "&encoding=der");
        return new Collateral(
                der(get("rootcacrl").body()),
                der(pckCrl.body()),
                chain(pckCrl, "SGX-PCK-CRL-Issuer-Chain"),
                Signed.unwrap(tcbInfo.body(), "tcbInfo", chain(tcbInfo, "TCB-Info-Issuer-Chain")),
                Signed.unwrap(
                        qeIdentity.body(), "enclaveIdentity", chain(qeIdentity, "SGX-Enclave-Identity-Issuer-Chain")));
    }

    @Override
    public void close() {
        client.shutdownNow();
    }

    private HttpResponse<byte[]> get(String resource) throws InterruptedException {
        URI uri = URI.create(api + resource);
        try {
            // A request's own timeout need not cover a body that stalls.
            var response = client.sendAsync(
                            HttpRequest.newBuilder(uri).build(),
                            BodyHandlers.limiting(BodyHandlers.ofByteArray(), Evidence.MAX_BYTES))
                    .get(TIMEOUT_SECONDS, TimeUnit.SECONDS);
            if (response.statusCode() != 200) {
                String hint = response.statusCode() == 404
                        ? ": it is not a PCCS, or has no collateral for this platform"
                        : "";
                throw new BadInput(uri + " answered with HTTP status " + response.statusCode() + hint);
            }
            return response;
        } catch (TimeoutException e) {
            throw new BadInput(uri + " did not answer within " + TIMEOUT_SECONDS + " seconds", e);
        } catch (ExecutionException e) {
            String cause = switch (e.getCause()) {
                case ConnectException _ -> "no connection could be made";
                case SSLException tls ->
                    "TLS failed. If the PCCS has a certificate of its own, pass it with --pccs-certificate ("
                            + tls.getMessage() + ")";
                case IOException other -> other.getMessage();
                case null, default -> "the answer is not valid HTTP";
            };
            throw new BadInput("cannot fetch " + uri + ": " + cause, e);
        }
    }

    private static String chain(HttpResponse<byte[]> response, String header) {
        String value = response.headers()
                .firstValue(header)
                .orElseThrow(() -> new BadInput(response.uri() + " answered without the header " + header));
        try {
            // A plus sign here is base64, not a space.
            return URLDecoder.decode(value.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            throw new BadInput(response.uri() + " answered with a damaged header " + header, e);
        }
    }

    /** A PCCS sends a revocation list as DER or as the hex of it, by its release. DER is never all hex digits. */
    private static byte[] der(byte[] body) {
        try {
            return HexFormat.of().parseHex(new String(body, StandardCharsets.ISO_8859_1).strip());
        } catch (IllegalArgumentException notHex) {
            return body;
        }
    }

    private static SSLContext trusting(Path file) throws IOException {
        try {
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            store.setCertificateEntry(
                    "pccs",
                    CertificateFactory.getInstance("X.509")
                            .generateCertificate(new ByteArrayInputStream(DurableFile.read(file, 1))));
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new BadInput(file + " is not a certificate", e);
        }
    }
}
