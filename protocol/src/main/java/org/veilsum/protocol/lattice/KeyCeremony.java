package org.veilsum.protocol.lattice;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.veilsum.crypto.Hash;
import org.veilsum.crypto.Prg;
import org.veilsum.crypto.lattice.KeyPart;
import org.veilsum.crypto.lattice.KeyShare;
import org.veilsum.crypto.lattice.Parameters;
import org.veilsum.crypto.lattice.PublicKey;
import org.veilsum.crypto.lattice.Shares;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.channel.Hub;
import org.veilsum.protocol.channel.Step;
import org.veilsum.protocol.channel.Writer;
import org.veilsum.protocol.ledger.Books;
import org.veilsum.protocol.round.Context;
import org.veilsum.protocol.round.Epoch;
import org.veilsum.protocol.round.Parcels;
import org.veilsum.protocol.round.SiteEpoch;

/**
 * Makes an epoch's key. The dealers are all of the epoch's sites, a set that its context fixes, so the coordinator has
 * no say in it: if one drops out, a new epoch begins without it.
 */
final class KeyCeremony {
    static final Step<byte[]> COMMITMENT = Step.ofBytes("key commitment", Hash.BYTES);

    private static final String VIEW = "commitments seen";

    private final Epoch epoch;
    private final Parameters parameters;
    private final Circle circle;

    /** What a site holds for the rest of the epoch. */
    record Keys(PublicKey publicKey, KeyShare share) {}

    /**
     * What a site sends once all have committed (one public part), and then what it receives (every site's).
     *
     * @param views a digest of all commitments, sealed from site to site
     */
    record Opening(Frames publicParts, Parcels views, Frames shares) {
        private static void write(Writer out, Opening opening) {
            Parcels.write(out.frames(opening.publicParts), opening.views);
            out.frames(opening.shares);
        }
    }

    KeyCeremony(Epoch epoch, Parameters parameters) {
        this.epoch = epoch;
        this.parameters = parameters;
        circle = new Circle(epoch);
    }

    Keys join(SiteEpoch site, Sharing sharing, Books.Site books) throws Abort {
        Context context = epoch.context();
        byte[] publicSeed = context.hash("common polynomial").done();
        KeyPart part = KeyPart.generate(parameters, publicSeed, sharing.dealer(), sharing.seeds(context), Prg.fresh());
        byte[] own = commitment(site.self(), part.publicPart());
        site.channel().send(COMMITMENT, own);

        SortedMap<PartyId, byte[]> commitments = site.channel().receive(COMMITMENT.relayed());
        Abort.check(
                List.copyOf(commitments.keySet()).equals(epoch.sites())
                        && Arrays.equals(commitments.get(site.self()), own),
                "the key was to be made from other sites' parts than this epoch's");
        Hash hash = context.hash(VIEW);
        commitments.values().forEach(hash::add);
        byte[] view = hash.done();
        books.publishKey(part.publicPart());
        site.channel()
                .send(
                        opening(),
                        new Opening(
                                Frames.of(List.of(part.publicPart())),
                                Parcels.seal(site, context, VIEW, _ -> view),
                                sharing.seal(context, part.shares())));

        Opening all = site.channel().receive(openings(site.self()));
        // Each site checked its own commitment, so equal views also show that every commitment is its site's own.
        for (var seen : all.views().open(site, context, VIEW).entrySet()) {
            Abort.check(
                    Arrays.equals(seen.getValue(), view),
                    seen.getKey() + " was shown other key commitments than this site");
        }
        List<byte[]> publicParts = new ArrayList<>();
        for (var committed : commitments.entrySet()) {
            publicParts.add(all.publicParts().get(publicParts.size()));
            Abort.check(
                    Arrays.equals(commitment(committed.getKey(), publicParts.getLast()), committed.getValue()),
                    "the key part relayed for " + committed.getKey() + " is not the one that it committed to");
        }
        books.checkKeys(publicParts);
        Shares shares = sharing.open(context, epoch.sites(), all.shares(), Optional.of(part.shares()));
        return new Keys(
                new PublicKey(parameters, publicSeed, publicParts),
                new KeyShare(parameters, circle.number(site.self()), shares));
    }

    void relay(Hub channel, Books.Coordinator books) throws Abort {
        List<PartyId> sites = epoch.sites();
        SortedMap<PartyId, byte[]> commitments = channel.gather(COMMITMENT, sites, sites.size());
        channel.send(COMMITMENT.relayed(), sites, commitments);

        SortedMap<PartyId, Opening> openings = channel.gather(opening(), sites, sites.size());
        SortedMap<PartyId, Parcels> views = new TreeMap<>();
        List<byte[]> publicParts = new ArrayList<>();
        for (var sent : openings.entrySet()) {
            PartyId site = sent.getKey();
            Opening opening = sent.getValue();
            publicParts.add(opening.publicParts().get(0));
            if (!Arrays.equals(commitment(site, publicParts.getLast()), commitments.get(site))) {
                channel.exclude(site, "its key part is not the one that it committed to");
            } else if (!books.isPublished(site, publicParts.getLast())) {
                channel.exclude(site, "its key part is not the one on the ledger");
            } else {
                views.put(site, opening.views());
            }
        }
        Hub.require(opening().name(), sites, views.keySet(), sites.size());
        for (PartyId site : sites) {
            Frames shares = circle.addressedTo(
                    site,
                    sites,
                    dealer -> Objects.requireNonNull(openings.get(dealer)).shares());
            channel.send(
                    openings(site),
                    site,
                    new Opening(Frames.of(publicParts), Parcels.addressedTo(site, views), shares));
        }
    }

    private byte[] commitment(PartyId site, byte[] publicPart) {
        return epoch.context()
                .hash(COMMITMENT.name())
                .add(site.name())
                .add(publicPart)
                .done();
    }

    private Step<Opening> opening() {
        int bytes = parameters.polynomialBytes();
        return new Step<>(
                "key part",
                Opening::write,
                in -> new Opening(
                        in.frames(1, _ -> bytes),
                        Parcels.read(in, epoch.sites(), Hash.BYTES),
                        circle.readSent(in, bytes)));
    }

    private Step<Opening> openings(PartyId holder) {
        int bytes = parameters.polynomialBytes();
        return new Step<>(
                "key parts",
                Opening::write,
                in -> new Opening(
                        in.frames(epoch.sites().size(), _ -> bytes),
                        Parcels.read(in, epoch.sites(), Hash.BYTES),
                        circle.readReceived(in, epoch.sites(), holder, bytes)));
    }
}
