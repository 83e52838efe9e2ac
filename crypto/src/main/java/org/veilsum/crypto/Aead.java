package org.veilsum.crypto;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** AES-256-GCM for one message in numbered chunks. The key serves that message alone, so the number is the nonce. */
public final class Aead {
    public static final int TAG_BYTES = 16;

    private Aead() {}

    /** Binds the chunk to its place and to the number of chunks, so none can be moved or cut off. */
    public static byte[] seal(byte[] oneTimeKey, int index, int count, byte[] chunk) {
        try {
            return cipher(Cipher.ENCRYPT_MODE, oneTimeKey, index, count).doFinal(chunk);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    public static byte[] open(byte[] oneTimeKey, int index, int count, byte[] sealed) throws Malformed {
        try {
            return cipher(Cipher.DECRYPT_MODE, oneTimeKey, index, count).doFinal(sealed);
        } catch (AEADBadTagException e) {
            throw new Malformed("decryption failed");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Cipher cipher(int mode, byte[] key, int index, int count) throws GeneralSecurityException {
        byte[] nonce = ByteBuffer.allocate(12).putInt(index).putInt(count).array();
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, new SecretKeySpec(key, "AES"), new GCMParameterSpec(8 * TAG_BYTES, nonce));
        return cipher;
    }
}
