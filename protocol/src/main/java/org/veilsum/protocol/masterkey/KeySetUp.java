package org.veilsum.protocol.masterkey;

import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.UnaryOperator;
import org.veilsum.crypto.Hash;
import org.veilsum.crypto.Malformed;
import org.veilsum.crypto.Prg;
import org.veilsum.crypto.bcp.MasterKey;
import org.veilsum.crypto.bcp.Parameters;
import org.veilsum.crypto.bcp.PublicKey;
import org.veilsum.crypto.bcp.Recipients;
import org.veilsum.crypto.bcp.SecretKey;
import org.veilsum.crypto.residue.Modulus;
import org.veilsum.crypto.residue.SafeModulus;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Cores;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.channel.Hub;
import org.veilsum.protocol.channel.Step;
import org.veilsum.protocol.round.CoordinatorEpoch;
import org.veilsum.protocol.round.Epoch;
import org.veilsum.protocol.round.ServerEpoch;
import org.veilsum.protocol.round.Signed;
import org.veilsum.protocol.round.SiteEpoch;

/**
 * An epoch's keys. The server announces its parameters with a credential, each site answers with a signed public key,
 * and the server opens those with its master key. The coordinator relays, and can put in nothing of its own.
 *
 * @param bits the size of modulus that every party insists on
 * @param width how many independent keys each site has
 */
public record KeySetUp(int bits, int width) {
    /** Enough for the 2048 values of a mask's key to share one A, at 3072 bits. */
    public static final int FULL_WIDTH = 10;

    private static final int MAX_CREDENTIAL_BYTES = Frames.MAX_BYTES - (1 << 16);

    /** The server's parameters, and what shows a site that they are the server's. */
    public record Announcement(Parameters parameters, byte[] credential) {}

    /** A site's check of the credential for the given digest. It returns whatever the credential establishes. */
    @FunctionalInterface
    public interface Check<T> {
        T accept(byte[] digest, byte[] credential) throws Abort;
    }

    /** What a site holds: its secret key, a way to encrypt under its own public key, and what its check returned. */
    public record SiteKeys<T>(Modulus modulus, SecretKey secret, Recipients own, T server) {}

    /** What the server holds: every site's secret key, and a way to encrypt to them all, in the same order. */
    public record ServerKeys(Modulus modulus, SortedMap<PartyId, SecretKey> secrets, Recipients all) {
        public SecretKey secret(PartyId site) {
            return Objects.requireNonNull(secrets.get(site));
        }
    }

    public Step<Announcement> announcement() {
        return new Step<>(
                "parameters",
                (out, said) -> out.bytes(said.parameters().encode()).sized(said.credential()),
                in -> new Announcement(
                        Parameters.decode(in.bytes(Parameters.bytes(bits)), bits), in.sized(MAX_CREDENTIAL_BYTES)));
    }

    public Step<Signed<PublicKey>> publicKey(Parameters parameters) {
        return Signed.step(new Step<>(
                "public key",
                (out, key) -> out.frame(key.encode()),
                in -> PublicKey.decode(parameters, width, in.frame(PublicKey.bytes(parameters, width)))));
    }

    public <T> SiteKeys<T> site(SiteEpoch epoch, Check<T> check) throws Abort {
        Announcement said = epoch.channel().receive(announcement());
        Parameters parameters = said.parameters();
        T server = check.accept(digest(epoch, parameters), said.credential());

        SecretKey secret = SecretKey.generate(parameters, width, Prg.fresh());
        byte[] owner = owner(epoch, parameters, epoch.self());
        PublicKey key = secret.publicKey(owner);
        epoch.channel()
                .send(publicKey(parameters), new Signed<>(key, epoch.identity().sign(digest(owner, key))));
        return new SiteKeys<>(parameters.modulus(), secret, recipients(List.of(key)), server);
    }

    public Modulus coordinator(CoordinatorEpoch epoch, PartyId server) throws Abort {
        Hub channel = epoch.channel();
        Announcement said = channel.receive(announcement(), server);
        channel.send(announcement(), epoch.sites(), said);

        Step<Signed<PublicKey>> step = publicKey(said.parameters());
        SortedMap<PartyId, Signed<PublicKey>> keys =
                channel.gather(step, epoch.sites(), epoch.sites().size());
        Refusals.exclude(channel, unsigned(epoch, said.parameters(), keys), "the signature on its key does not verify");
        channel.send(step.relayed(), server, keys);
        Refusals.receive(channel, server, "key");
        return said.parameters().modulus();
    }

    /** A new generator makes a new master key for each epoch, from primes that the whole study shares. */
    public ServerKeys server(ServerEpoch epoch, SafeModulus factors, UnaryOperator<byte[]> credential) throws Abort {
        if (factors.modulus().bits() != bits) {
            throw new IllegalArgumentException("the server was given a modulus of another size than " + bits + " bits");
        }
        MasterKey master = MasterKey.generate(factors, Prg.fresh());
        Parameters parameters = master.parameters();
        epoch.channel().send(announcement(), new Announcement(parameters, credential.apply(digest(epoch, parameters))));

        SortedMap<PartyId, Signed<PublicKey>> keys =
                epoch.channel().receive(publicKey(parameters).relayed());
        List<PartyId> sites = epoch.sites();
        Abort.check(List.copyOf(keys.keySet()).equals(sites), "the keys relayed are not those of the epoch's sites");
        SortedSet<PartyId> unsigned = unsigned(epoch, parameters, keys);
        Abort.check(
                unsigned.isEmpty(), "the key relayed for " + PartyId.names(unsigned) + " is not signed by that site");

        List<PublicKey> inOrder = keys.values().stream().map(Signed::message).toList();
        SortedMap<PartyId, SecretKey> secrets = new ConcurrentSkipListMap<>();
        SortedSet<PartyId> refused = new ConcurrentSkipListSet<>();
        Cores.forEach(sites.size(), i -> {
            try {
                secrets.put(
                        sites.get(i), master.open(inOrder.get(i), owner(epoch, parameters, sites.get(i)), Prg.fresh()));
            } catch (Malformed e) {
                refused.add(sites.get(i));
            }
        });
        // Only among owners that know their secrets, or copying a site's key would get that site refused.
        List<PartyId> proven = List.copyOf(secrets.keySet());
        List<PublicKey> opened =
                proven.stream().map(site -> inOrder.get(sites.indexOf(site))).toList();
        Recipients.unfit(opened).forEach(i -> refused.add(proven.get(i)));
        Refusals.send(epoch.channel(), refused);
        return new ServerKeys(parameters.modulus(), secrets, recipients(inOrder));
    }

    private static Recipients recipients(List<PublicKey> keys) throws Abort {
        try {
            return new Recipients(keys);
        } catch (Malformed e) {
            throw Abort.malformed("public keys", e);
        }
    }

    private static SortedSet<PartyId> unsigned(
            Epoch epoch, Parameters parameters, SortedMap<PartyId, Signed<PublicKey>> keys) {
        SortedSet<PartyId> sites = new TreeSet<>();
        keys.forEach((site, key) -> {
            if (!epoch.terms().signed(site, digest(owner(epoch, parameters, site), key.message()), key.signature())) {
                sites.add(site);
            }
        });
        return sites;
    }

    /** The epoch's context covers the study, the roster, the quorum and a fresh value from every site. */
    private static byte[] digest(Epoch epoch, Parameters parameters) {
        return epoch.context().hash("BCP parameters").add(parameters.encode()).done();
    }

    static byte[] owner(Epoch epoch, Parameters parameters, PartyId site) {
        return Hash.of("BCP key owner")
                .add(digest(epoch, parameters))
                .add(site.name())
                .done();
    }

    static byte[] digest(byte[] owner, PublicKey key) {
        return Hash.of("BCP public key").add(owner).add(key.encode()).done();
    }
}
