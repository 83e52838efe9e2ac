package org.veilsum.protocol.round;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.veilsum.crypto.Aead;
import org.veilsum.crypto.Hash;
import org.veilsum.crypto.Malformed;
import org.veilsum.crypto.Prg;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;

/** One site's private line to each site of the epoch, itself included, through a coordinator that only relays. */
public final class Peers {
    public static final int SEAL_OVERHEAD = Prg.SEED_BYTES + Aead.TAG_BYTES;

    private final PartyId self;
    private final Map<PartyId, byte[]> secrets;

    Peers(PartyId self, Map<PartyId, byte[]> secrets) {
        this.self = self;
        this.secrets = secrets;
    }

    /** A seed that only this site and the peer can derive, the same at both. */
    public byte[] seed(PartyId peer, Context context, String purpose) {
        return context.hash("pairwise seed").add(purpose).add(secret(peer)).done();
    }

    /** Encrypts and authenticates for one receiver, context and purpose. */
    public byte[] seal(PartyId to, Context context, String purpose, byte[] message) {
        byte[] salt = Prg.freshSeed();
        return ByteBuffer.allocate(SEAL_OVERHEAD + message.length)
                .put(salt)
                .put(Aead.seal(key(seed(to, context, purpose), self, salt), 0, 1, message))
                .array();
    }

    public byte[] open(PartyId from, Context context, String purpose, byte[] sealed) throws Abort {
        try {
            if (sealed.length < SEAL_OVERHEAD || !secrets.containsKey(from)) {
                throw new Malformed("decryption failed");
            }
            byte[] key = key(seed(from, context, purpose), from, Arrays.copyOf(sealed, Prg.SEED_BYTES));
            return Aead.open(key, 0, 1, Arrays.copyOfRange(sealed, Prg.SEED_BYTES, sealed.length));
        } catch (Malformed e) {
            throw Abort.malformed(purpose + " from " + from, e);
        }
    }

    byte[] tagFor(PartyId receiver, byte[] digest) {
        return tag(receiver, self, digest);
    }

    byte[] tagFrom(PartyId sender, byte[] digest) {
        return tag(sender, sender, digest);
    }

    /** The fields are length-prefixed and end in a digest of fixed length, so the hash cannot be extended. */
    private byte[] tag(PartyId peer, PartyId sender, byte[] digest) {
        return Hash.of("tag").add(secret(peer)).add(sender.name()).add(digest).done();
    }

    private byte[] secret(PartyId peer) {
        return Objects.requireNonNull(secrets.get(peer), "not a site of this epoch");
    }

    private static byte[] key(byte[] seed, PartyId sender, byte[] salt) {
        return Hash.of("sealing key").add(seed).add(sender.name()).add(salt).done();
    }
}
