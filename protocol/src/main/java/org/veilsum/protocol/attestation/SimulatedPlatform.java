package org.veilsum.protocol.attestation;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.security.KeyPair;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HexFormat;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.x509.Extension;
import org.veilsum.crypto.Hash;

/**
 * Makes quotes and collateral in Intel's formats under a root of its own, made afresh, so that the real verifier runs
 * without SGX. It hides nothing from its host. Its evidence is always judged simulated, because that follows from the
 * root not being Intel's and from nothing the evidence says.
 */
public final class SimulatedPlatform implements Platform {
    static final String MEASUREMENT =
            HexFormat.of().formatHex(Hash.of("simulated enclave").done());

    private static final byte[] QE_SIGNER = Hash.of("simulated quoting enclave").done();
    /** The attributes of an initialised 64-bit enclave that is not in debug mode. */
    private static final byte ATTRIBUTES = 5;
    /** Every security version number, and the quoting enclave's product number. */
    private static final byte ONE = 1;

    final SimulatedSigner root;
    final SimulatedSigner pckIssuer;
    final SimulatedSigner pck;
    final SimulatedSigner tcbSigner;
    final Collateral collateral;
    private final KeyPair attestationKey = P256.generate();

    public SimulatedPlatform() {
        this(Chain.SIMULATED_ROOT);
    }

    SimulatedPlatform(String rootName) {
        // It starts a day early for sites whose clocks are behind, and outlasts any study.
        Instant from = Instant.now().truncatedTo(ChronoUnit.SECONDS).minus(Duration.ofDays(1));
        Instant until = from.plus(Duration.ofDays(3650));
        root = SimulatedSigner.root(rootName, new Validity(from, until));
        pckIssuer = root.issue("CN=Simulated SGX PCK Processor CA", true);
        pck = pckIssuer.issue("CN=Simulated SGX PCK Certificate", false, sgxExtension());
        tcbSigner = root.issue("CN=Simulated SGX TCB Signing", false);
        collateral = new Collateral(
                root.revocationList(),
                pckIssuer.revocationList(),
                pckIssuer.chain(),
                tcbSigner.sign(tcbInfo(from, until)),
                tcbSigner.sign(qeIdentity(from, until)));
    }

    @Override
    public byte[] attest(byte[] reportData) {
        byte[] report = report(Platform.checked(reportData));
        ByteBuffer.wrap(report).put(Report.MEASUREMENT, HexFormat.of().parseHex(MEASUREMENT));
        return new Evidence(quote(new Report(report)), collateral).encode();
    }

    byte[] quote(Report report) {
        byte[] header = Quote.plainHeader();
        byte[] key = P256.raw(attestationKey.getPublic());
        byte[] authentication = new byte[32];
        byte[] qeReport = report(Quote.keyBinding(key, authentication));
        ByteBuffer.wrap(qeReport)
                .put(Report.SIGNER, QE_SIGNER)
                .put(Report.PRODUCT, ONE)
                .put(Report.SVN, ONE);
        byte[] signature = P256.sign(attestationKey.getPrivate(), Quote.signedPart(header, report));
        return new Quote(
                        header,
                        report,
                        signature,
                        key,
                        new Report(qeReport),
                        pck.sign(qeReport),
                        authentication,
                        pck.chain())
                .encode();
    }

    private static byte[] report(byte[] data) {
        return ByteBuffer.allocate(Report.BYTES)
                .put(Report.ATTRIBUTES, ATTRIBUTES)
                .put(Report.DATA, data)
                .array();
    }

    private static String tcbInfo(Instant from, Instant until) {
        String components = String.join(",", Collections.nCopies(Processor.COMPONENTS, "{\"svn\":1}"));
        return """
            {"id":"SGX","version":3,"issueDate":"%1$s","nextUpdate":"%2$s","fmspc":"000000000000","pceId":"0000",\
            "tcbType":0,"tcbEvaluationDataNumber":1,"tcbLevels":[{"tcb":{"sgxtcbcomponents":[%3$s],"pcesvn":1},\
            "tcbDate":"%1$s","tcbStatus":"UpToDate"}]}""".formatted(from, until, components);
    }

    private static String qeIdentity(Instant from, Instant until) {
        return """
            {"id":"QE","version":2,"issueDate":"%1$s","nextUpdate":"%2$s","tcbEvaluationDataNumber":1,\
            "miscselect":"00000000","miscselectMask":"FFFFFFFF","attributes":"01000000000000000000000000000000",\
            "attributesMask":"FBFFFFFFFFFFFFFF0000000000000000","mrsigner":"%3$s","isvprodid":1,\
            "tcbLevels":[{"tcb":{"isvsvn":1},"tcbDate":"%1$s","tcbStatus":"UpToDate"}]}""".formatted(from, until, HexFormat.of().formatHex(QE_SIGNER));
    }

    private static Extension sgxExtension() {
        ASN1Encodable[] svns = new ASN1Encodable[Processor.COMPONENTS + 1];
        for (int i = 0; i < svns.length; i++) {
            svns[i] = field(Processor.TCB + "." + (i + 1), new ASN1Integer(ONE));
        }
        ASN1Encodable[] fields = {
            field(Processor.TCB, new DERSequence(svns)),
            field(Processor.PCE_ID, new DEROctetString(new byte[Processor.PCE_ID_BYTES])),
            field(Processor.FMSPC, new DEROctetString(new byte[Processor.FMSPC_BYTES]))
        };
        try {
            return Extension.create(new ASN1ObjectIdentifier(Processor.EXTENSION), false, new DERSequence(fields));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static DERSequence field(String id, ASN1Encodable value) {
        return new DERSequence(new ASN1Encodable[] {new ASN1ObjectIdentifier(id), value});
    }
}
