package org.veilsum.protocol;

import java.util.Arrays;
import org.veilsum.crypto.Aead;
import org.veilsum.crypto.ExchangeKey;
import org.veilsum.crypto.Hash;
import org.veilsum.crypto.Malformed;
import org.veilsum.crypto.Prg;
import org.veilsum.crypto.SigningKey;

/** A party's long-term private keys: one to sign, and one to open what was sealed to it while it was offline. */
public final class Identity {
    private final PartyId id;
    private final SigningKey signing;
    private final ExchangeKey exchange;

    /** Both keys derive from these {@link Prg#SEED_BYTES} secret bytes, which are all that a party stores. */
    public Identity(PartyId id, byte[] secret) {
        this.id = id;
        signing = new SigningKey(Hash.of("signing key").add(secret).done());
        exchange = new ExchangeKey(Hash.of("exchange key").add(secret).done());
    }

    public static Identity fresh(PartyId id) {
        return new Identity(id, Prg.freshSeed());
    }

    public PartyId id() {
        return id;
    }

    public PublicIdentity publicIdentity() {
        return new PublicIdentity(signing.verifyingKey(), exchange.publicKey());
    }

    public byte[] sign(byte[] digest) {
        return signing.sign(digest);
    }

    /** Undoes {@link PublicIdentity#seal}. */
    public byte[] open(byte[] context, byte[] sealed) throws Malformed {
        if (sealed.length < PublicIdentity.SEAL_OVERHEAD) {
            throw new Malformed("decryption failed");
        }
        byte[] sender = Arrays.copyOf(sealed, ExchangeKey.PUBLIC_BYTES);
        byte[] key = PublicIdentity.sealingKey(exchange.agree(sender), sender, exchange.publicKey(), context);
        return Aead.open(key, 0, 1, Arrays.copyOfRange(sealed, sender.length, sealed.length));
    }
}
