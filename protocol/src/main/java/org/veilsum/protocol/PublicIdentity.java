package org.veilsum.protocol;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.veilsum.crypto.Aead;
import org.veilsum.crypto.ExchangeKey;
import org.veilsum.crypto.Hash;
import org.veilsum.crypto.Malformed;
import org.veilsum.crypto.VerifyingKey;

/** The public half of an {@link Identity}, as the roster pins it. */
public final class PublicIdentity {
    public static final int BYTES = VerifyingKey.BYTES + ExchangeKey.PUBLIC_BYTES;
    public static final int SEAL_OVERHEAD = ExchangeKey.PUBLIC_BYTES + Aead.TAG_BYTES;

    private final VerifyingKey verifying;
    private final byte[] exchange;

    PublicIdentity(VerifyingKey verifying, byte[] exchange) {
        this.verifying = verifying;
        this.exchange = exchange;
    }

    public static PublicIdentity decode(byte[] bytes) throws Malformed {
        if (bytes.length != BYTES) {
            throw new Malformed("a public identity has " + BYTES + " bytes");
        }
        return new PublicIdentity(
                VerifyingKey.decode(Arrays.copyOf(bytes, VerifyingKey.BYTES)),
                Arrays.copyOfRange(bytes, VerifyingKey.BYTES, BYTES));
    }

    public byte[] encode() {
        return ByteBuffer.allocate(BYTES).put(verifying.encode()).put(exchange).array();
    }

    public boolean verifies(byte[] digest, byte[] signature) {
        return verifying.verifies(digest, signature);
    }

    /** Encrypts so that only the owner can read it, in the same context. It does not show who sent it: sign it. */
    public byte[] seal(byte[] context, byte[] message) throws Malformed {
        ExchangeKey once = ExchangeKey.fresh();
        byte[] key = sealingKey(once.agree(exchange), once.publicKey(), exchange, context);
        return ByteBuffer.allocate(SEAL_OVERHEAD + message.length)
                .put(once.publicKey())
                .put(Aead.seal(key, 0, 1, message))
                .array();
    }

    static byte[] sealingKey(byte[] shared, byte[] sender, byte[] receiver, byte[] context) {
        return Hash.of("sealed to an identity")
                .add(shared)
                .add(sender)
                .add(receiver)
                .add(context)
                .done();
    }
}
