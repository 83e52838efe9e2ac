package org.veilsum.protocol.round;

import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;
import org.veilsum.crypto.ExchangeKey;
import org.veilsum.crypto.Hash;
import org.veilsum.crypto.Prg;
import org.veilsum.crypto.mask.Mask;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Terms;
import org.veilsum.protocol.channel.Step;

/** What all parties know of a key epoch. Its context covers a fresh value from every site, and from the server. */
public abstract sealed class Epoch permits SiteEpoch, CoordinatorEpoch, ServerEpoch {
    /** A site's X25519 key for the epoch. */
    static final Step<Signed<byte[]>> HELLO = Signed.step(Step.ofBytes("hello", ExchangeKey.PUBLIC_BYTES));

    static final Step<byte[]> NONCE = Step.ofBytes("server nonce", Prg.SEED_BYTES);
    static final Step<Members> MEMBERS = new Step<>(
            "members",
            (out, members) -> out.bySite(members.hellos(), HELLO.encoder()).bytes(members.nonce()),
            in -> new Members(in.bySite(HELLO.decoder()), NONCE.decoder().read(in)));

    record Members(SortedMap<PartyId, Signed<byte[]>> hellos, byte[] nonce) {
        void verify(Terms terms, long exchange) throws Abort {
            Abort.check(hellos.size() >= terms.quorum().contributors(), "keys were to be made among too few sites");
            for (var hello : hellos.entrySet()) {
                Abort.check(
                        isGenuine(terms, exchange, hello.getKey(), hello.getValue()),
                        "the key relayed for " + hello.getKey() + " is not signed by that site");
            }
        }
    }

    private final Terms terms;
    private final Protocol protocol;
    private final List<PartyId> sites;
    private final Context context;
    private @Nullable Mask mask;
    private long lastAttempt = -1;

    Epoch(Terms terms, Protocol protocol, Members members) {
        this.terms = terms;
        this.protocol = protocol;
        sites = List.copyOf(members.hellos().keySet());
        Hash hash = Hash.of("epoch").add(terms.digest()).add(protocol.name()).add(members.nonce());
        members.hellos().forEach((site, hello) -> hash.add(site.name()).add(hello.message()));
        context = new Context(hash);
    }

    static byte[] helloDigest(Terms terms, long exchange, PartyId site, byte[] key) {
        return Hash.of("hello")
                .add(terms.digest())
                .add(exchange)
                .add(site.name())
                .add(key)
                .done();
    }

    static boolean isGenuine(Terms terms, long exchange, PartyId site, Signed<byte[]> hello) {
        return terms.signed(site, helloDigest(terms, exchange, site, hello.message()), hello.signature());
    }

    public Terms terms() {
        return terms;
    }

    /** The sites that hold this epoch's keys, in order: at least as many as a sum needs. */
    public List<PartyId> sites() {
        return sites;
    }

    public Context context() {
        return context;
    }

    Protocol protocol() {
        return protocol;
    }

    Mask mask() {
        if (mask == null) {
            mask = new Mask(context.hash("mask").done());
        }
        return mask;
    }

    /** Exchanges only count upwards, so nothing signed for one can be used in a later one, whatever the coordinator says. */
    public void begin(long attempt) throws Abort {
        Abort.check(attempt > lastAttempt, "the coordinator replayed an earlier attempt");
        lastAttempt = attempt;
    }
}
