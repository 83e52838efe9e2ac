package org.veilsum.protocol.attestation;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;
import java.util.HexFormat;
import org.veilsum.protocol.attestation.Untrusted.Reason;

/** ECDSA on P-256 with SHA-256 in Intel's raw form: a key is (x, y) and a signature (r, s), each half big-endian. */
final class P256 {
    static final int PAIR_BYTES = 64;

    private static final String ALGORITHM = "SHA256withECDSAinP1363Format";
    /** What precedes (x, y) in the X.509 encoding of every uncompressed P-256 key. */
    private static final byte[] KEY_PREFIX =
            HexFormat.of().parseHex("3059301306072a8648ce3d020106082a8648ce3d03010703420004");

    private P256() {}

    static KeyPair generate() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    static byte[] raw(PublicKey key) {
        return Arrays.copyOfRange(key.getEncoded(), KEY_PREFIX.length, KEY_PREFIX.length + PAIR_BYTES);
    }

    static PublicKey key(byte[] raw) throws Untrusted {
        byte[] encoded = ByteBuffer.allocate(KEY_PREFIX.length + PAIR_BYTES)
                .put(KEY_PREFIX)
                .put(raw)
                .array();
        try {
            return KeyFactory.getInstance("EC").generatePublic(new X509EncodedKeySpec(encoded));
        } catch (GeneralSecurityException e) {
            throw Untrusted.malformed("the attestation key is not a P-256 key");
        }
    }

    static byte[] sign(PrivateKey key, byte[] message) {
        try {
            Signature signer = Signature.getInstance(ALGORITHM);
            signer.initSign(key);
            signer.update(message);
            return signer.sign();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    static void verify(PublicKey key, byte[] message, byte[] signature, String what) throws Untrusted {
        boolean valid;
        try {
            Signature verifier = Signature.getInstance(ALGORITHM);
            verifier.initVerify(key);
            verifier.update(message);
            valid = signature.length == PAIR_BYTES && verifier.verify(signature);
        } catch (GeneralSecurityException e) {
            valid = false;
        }
        if (!valid) {
            throw badSignature(what);
        }
    }

    static Untrusted badSignature(String what) {
        return new Untrusted(Reason.SIGNATURE, "the signature on " + what + " is not valid");
    }

    static byte[] sha256(byte[]... parts) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            for (byte[] part : parts) {
                digest.update(part);
            }
            return digest.digest();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
