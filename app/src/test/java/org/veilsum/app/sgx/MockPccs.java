package org.veilsum.app.sgx;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.time.Instant;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.veilsum.protocol.attestation.Collateral;

/** Serves a simulated platform's collateral on loopback, in the forms of a PCCS. */
final class MockPccs implements AutoCloseable {
    static final String TCB = "tcb?fmspc=000000000000";
    static final String ROOT_CRL = "rootcacrl";

    private static final String API = "/sgx/certification/v4/";
    private static final String HOST = "127.0.0.1";

    record Answer(int status, Map<String, String> headers, byte[] body) {}

    final Map<String, Answer> answers = new ConcurrentHashMap<>();
    final List<String> requests = new CopyOnWriteArrayList<>();
    private final HttpServer server;

    MockPccs(Collateral collateral) throws IOException {
        this(collateral, HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral(HOST), 0), 0));
    }

    private MockPccs(Collateral collateral, HttpServer server) {
        this.server = server;
        answers.put(TCB, signed("tcbInfo", "TCB-Info-Issuer-Chain", collateral.tcbInfo()));
        answers.put(
                "qe/identity", signed("enclaveIdentity", "SGX-Enclave-Identity-Issuer-Chain", collateral.qeIdentity()));
        answers.put(
                "pckcrl?ca=processor&encoding=der",
                new Answer(200, chain("SGX-PCK-CRL-Issuer-Chain", collateral.pckCrlChain()), collateral.pckCrl()));
        answers.put(
                ROOT_CRL,
                new Answer(
                        200,
                        Map.of(),
                        HexFormat.of().formatHex(collateral.rootCrl()).getBytes(StandardCharsets.UTF_8)));
        server.createContext(API, exchange -> {
            String resource = exchange.getRequestURI().toString().substring(API.length());
            requests.add(resource);
            Answer answer = answers.getOrDefault(resource, new Answer(404, Map.of(), new byte[0]));
            answer.headers.forEach(exchange.getResponseHeaders()::add);
            try (exchange) {
                exchange.sendResponseHeaders(answer.status, 0);
                exchange.getResponseBody().write(answer.body);
            }
        });
        server.start();
    }

    /** Serves over TLS with a self-signed certificate, which it writes to the file. */
    static MockPccs overTls(Collateral collateral, Path certificateFile) throws Exception {
        var keys = KeyPairGenerator.getInstance("EC").generateKeyPair();
        var name = new X500Name("CN=mock");
        var holder = new JcaX509v3CertificateBuilder(
                        name,
                        BigInteger.ONE,
                        Date.from(Instant.EPOCH),
                        Date.from(Instant.now().plusSeconds(3600)),
                        name,
                        keys.getPublic())
                .addExtension(
                        Extension.subjectAlternativeName,
                        false,
                        new GeneralNames(new GeneralName(GeneralName.iPAddress, HOST)))
                .build(new JcaContentSignerBuilder("SHA256withECDSA").build(keys.getPrivate()));
        Files.write(certificateFile, holder.getEncoded());
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        store.setKeyEntry("mock", keys.getPrivate(), new char[0], new Certificate[] {
            new JcaX509CertificateConverter().getCertificate(holder)
        });
        var managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        managers.init(store, new char[0]);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(managers.getKeyManagers(), null, null);
        HttpsServer server = HttpsServer.create(new InetSocketAddress(InetAddress.ofLiteral(HOST), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        return new MockPccs(collateral, server);
    }

    String url() {
        return (server instanceof HttpsServer ? "https://" : "http://") + HOST + ":"
                + server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private static Answer signed(String name, String header, Collateral.Signed signed) {
        String json = "{\"%s\":%s,\"signature\":\"%s\"}"
                .formatted(name, signed.body(), HexFormat.of().formatHex(signed.signature()));
        return new Answer(200, chain(header, signed.chain()), json.getBytes(StandardCharsets.UTF_8));
    }

    private static Map<String, String> chain(String header, String pem) {
        return Map.of(header, URLEncoder.encode(pem, StandardCharsets.UTF_8).replace("+", "%20"));
    }
}
