package org.veilsum.protocol.attestation;

import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.HexFormat;
import tools.jackson.databind.node.ObjectNode;

/**
 * Intel's signed and dated statements about one kind of platform. Encoded, it is the JSON of a collateral file.
 *
 * @param rootCrl the root's revocation list, in DER
 * @param pckCrl the list of revoked processors, in DER
 * @param pckCrlChain the PEM certificates of that list's issuer and the root
 */
public record Collateral(byte[] rootCrl, byte[] pckCrl, String pckCrlChain, Signed tcbInfo, Signed qeIdentity) {
    private static final int VERSION = 1;

    /** A JSON text, its signature, and the PEM certificates of its signer and the root. */
    public record Signed(String body, byte[] signature, String chain) {
        /** Unwraps {@code {"<name>": body, "signature": hex}}. Intel signs the body without white space. */
        public static Signed unwrap(byte[] answer, String name, String chain) throws Untrusted {
            Fields fields = Fields.parse(answer, "the answer with the " + name);
            return new Signed(fields.object(name).node().toString(), fields.hex("signature"), chain);
        }

        byte[] bytes() {
            return body.getBytes(StandardCharsets.UTF_8);
        }

        private static Signed read(Fields file, String name) throws Untrusted {
            return new Signed(file.text(name), file.hex(name + "_signature"), file.text(name + "_issuer_chain"));
        }

        private void write(ObjectNode file, String name) {
            file.put(name, body)
                    .put(name + "_signature", HexFormat.of().formatHex(signature))
                    .put(name + "_issuer_chain", chain);
        }
    }

    /** What a check found: when the first part expires, and whether the root is a simulated one. */
    public record Standing(Instant expires, boolean simulated) {}

    /** Checks every signature and date, and that this is the collateral of the given platform. */
    public Standing check(PlatformId platform, Instant now) throws Untrusted {
        CheckedCollateral checked = new CheckedCollateral(this, platform, now);
        return new Standing(checked.expires(), checked.simulated());
    }

    public byte[] encode() {
        ObjectNode file = Fields.JSON
                .createObjectNode()
                .put("version", VERSION)
                .put("root_ca_crl", HexFormat.of().formatHex(rootCrl))
                .put("pck_crl", HexFormat.of().formatHex(pckCrl))
                .put("pck_crl_issuer_chain", pckCrlChain);
        tcbInfo.write(file, "tcb_info");
        qeIdentity.write(file, "qe_identity");
        return Fields.JSON.writeValueAsBytes(file);
    }

    /** Splits collateral into its parts, and verifies nothing. */
    public static Collateral decode(byte[] json) throws Untrusted {
        Fields file = Fields.parse(json, "the collateral");
        int version = file.number("version");
        if (version != VERSION) {
            throw Untrusted.malformed(
                    "the collateral has version " + version + ", and this Veilsum reads version " + VERSION);
        }
        return new Collateral(
                file.hex("root_ca_crl"),
                file.hex("pck_crl"),
                file.text("pck_crl_issuer_chain"),
                Signed.read(file, "tcb_info"),
                Signed.read(file, "qe_identity"));
    }
}
