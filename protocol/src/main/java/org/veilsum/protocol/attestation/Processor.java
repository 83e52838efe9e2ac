package org.veilsum.protocol.attestation;

import java.security.cert.X509Certificate;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.ASN1Sequence;

/**
 * What the SGX extension of a PCK certificate says of a processor.
 *
 * @param svns its security version numbers: 16 for the processor's components, then the provisioning enclave's
 */
record Processor(byte[] fmspc, byte[] pceId, int[] svns) {
    static final String EXTENSION = "1.2.840.113741.1.13.1";
    static final String TCB = EXTENSION + ".2";
    static final String PCE_ID = EXTENSION + ".3";
    static final String FMSPC = EXTENSION + ".4";
    static final int COMPONENTS = 16;
    static final int FMSPC_BYTES = 6;
    static final int PCE_ID_BYTES = 2;

    static Processor of(X509Certificate pck) throws Untrusted {
        try {
            var fields = fields(ASN1OctetString.getInstance(pck.getExtensionValue(EXTENSION))
                    .getOctets());
            var tcb = fields(Objects.requireNonNull(fields.get(TCB)));
            int[] svns = new int[COMPONENTS + 1];
            for (int i = 0; i < svns.length; i++) {
                svns[i] = ASN1Integer.getInstance(tcb.get(TCB + "." + (i + 1))).intValueExact();
            }
            byte[] fmspc = ASN1OctetString.getInstance(fields.get(FMSPC)).getOctets();
            if (fmspc.length == FMSPC_BYTES) {
                return new Processor(
                        fmspc, ASN1OctetString.getInstance(fields.get(PCE_ID)).getOctets(), svns);
            }
        } catch (RuntimeException e) {
            // BouncyCastle reports a missing or mistyped field by one of several unchecked exceptions.
            throw Untrusted.malformed("the PCK certificate has no readable SGX extension");
        }
        throw Untrusted.malformed("the PCK certificate has no valid FMSPC");
    }

    PlatformId certifiedBy(X509Certificate issuer) {
        return new PlatformId(HexFormat.of().formatHex(fmspc), PlatformId.Authority.of(issuer));
    }

    private static Map<String, ASN1Encodable> fields(Object sequence) {
        Map<String, ASN1Encodable> fields = new HashMap<>();
        for (ASN1Encodable item : ASN1Sequence.getInstance(sequence)) {
            ASN1Sequence pair = ASN1Sequence.getInstance(item);
            fields.put(ASN1ObjectIdentifier.getInstance(pair.getObjectAt(0)).getId(), pair.getObjectAt(1));
        }
        return fields;
    }
}
