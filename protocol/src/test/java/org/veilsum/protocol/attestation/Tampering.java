package org.veilsum.protocol.attestation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.security.cert.CertificateFactory;
import java.security.cert.X509CRL;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.veilsum.protocol.attestation.Chain.Role;
import org.veilsum.protocol.attestation.Collateral.Signed;

/** Flips a bit in the signed bytes of sound evidence, one byte at a time, and expects a refusal each time. */
record Tampering(Evidence sound, AttestationPolicy policy, Instant now) {
    /** Each change to collateral costs a whole verification, so only every so many bytes are changed. */
    private static final int STRIDE = 7;

    /** Every byte before the certificates, then the signed part of each of them. */
    void quote() throws Exception {
        policy.verify(sound.encode(), now);
        Quote q = Quote.decode(sound.quote());
        int end = sound.quote().length - q.pckChain().length();
        flips("quote", sound.quote(), 0, end, 1, bytes -> new Evidence(bytes, sound.collateral()));
        chain(
                q.pckChain(),
                Role.PCK,
                pem -> new Evidence(
                        new Quote(
                                        q.header(),
                                        q.report(),
                                        q.signature(),
                                        q.attestationKey(),
                                        q.qeReport(),
                                        q.qeSignature(),
                                        q.authentication(),
                                        pem)
                                .encode(),
                        sound.collateral()));
    }

    void collateral() throws Exception {
        policy.verify(sound.encode(), now);
        Collateral c = sound.collateral();
        list(c.rootCrl(), der -> with(new Collateral(der, c.pckCrl(), c.pckCrlChain(), c.tcbInfo(), c.qeIdentity())));
        list(c.pckCrl(), der -> with(new Collateral(c.rootCrl(), der, c.pckCrlChain(), c.tcbInfo(), c.qeIdentity())));
        chain(
                c.pckCrlChain(),
                Role.PCK_ISSUER,
                pem -> with(new Collateral(c.rootCrl(), c.pckCrl(), pem, c.tcbInfo(), c.qeIdentity())));
        document(
                c.tcbInfo(),
                signed -> with(new Collateral(c.rootCrl(), c.pckCrl(), c.pckCrlChain(), signed, c.qeIdentity())));
        document(
                c.qeIdentity(),
                signed -> with(new Collateral(c.rootCrl(), c.pckCrl(), c.pckCrlChain(), c.tcbInfo(), signed)));
    }

    private Evidence with(Collateral collateral) {
        return new Evidence(sound.quote(), collateral);
    }

    private void document(Signed s, Function<Signed, Evidence> rebuild) throws Exception {
        flips(
                "body",
                s.bytes(),
                0,
                s.bytes().length,
                STRIDE,
                body -> rebuild.apply(new Signed(latin(body), s.signature(), s.chain())));
        flips(
                "signature",
                s.signature(),
                0,
                P256.PAIR_BYTES,
                STRIDE,
                bytes -> rebuild.apply(new Signed(s.body(), bytes, s.chain())));
        chain(s.chain(), Role.TCB_SIGNER, pem -> rebuild.apply(new Signed(s.body(), s.signature(), pem)));
    }

    private void list(byte[] der, Function<byte[], Evidence> rebuild) throws Exception {
        var list = (X509CRL) CertificateFactory.getInstance("X.509").generateCRL(new ByteArrayInputStream(der));
        signedPart("revocation list", der, list.getTBSCertList(), rebuild);
    }

    private void chain(String pem, Role role, Function<String, Evidence> rebuild) throws Exception {
        List<X509Certificate> certificates = Chain.parse(pem, role);
        for (X509Certificate certificate : certificates) {
            String original = SimulatedSigner.pem(certificate.getEncoded()).strip();
            assertThat(pem).contains(original);
            signedPart(
                    role.toString(),
                    certificate.getEncoded(),
                    certificate.getTBSCertificate(),
                    der -> rebuild.apply(
                            pem.replace(original, SimulatedSigner.pem(der).strip())));
        }
    }

    private void signedPart(String what, byte[] der, byte[] part, Function<byte[], Evidence> rebuild) {
        int start = latin(der).indexOf(latin(part));
        flips(what, der, start, start + part.length, STRIDE, rebuild);
    }

    private void flips(String what, byte[] bytes, int from, int to, int stride, Function<byte[], Evidence> rebuild) {
        for (int i = from; i < to; i += stride) {
            byte[] changed = bytes.clone();
            changed[i] ^= (byte) (1 << (i % 8));
            byte[] evidence = rebuild.apply(changed).encode();
            assertThrows(Untrusted.class, () -> policy.verify(evidence, now), what + ", byte " + i);
        }
    }

    private static String latin(byte[] bytes) {
        return new String(bytes, StandardCharsets.ISO_8859_1);
    }
}
