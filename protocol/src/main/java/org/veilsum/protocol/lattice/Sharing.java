package org.veilsum.protocol.lattice;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.veilsum.crypto.lattice.Dealer;
import org.veilsum.crypto.lattice.Parameters;
import org.veilsum.crypto.lattice.Shares;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.round.Context;
import org.veilsum.protocol.round.SiteEpoch;

/**
 * A site's end of Shamir sharing among the epoch's sites. The key is shared in the epoch's context and noise in a
 * turn's, so no share, sealed or seeded, can serve anywhere else.
 */
final class Sharing {
    private static final String SEALED = "share";

    private final SiteEpoch epoch;
    private final Circle circle;
    private final Dealer dealer;

    Sharing(SiteEpoch epoch, Parameters parameters) {
        this.epoch = epoch;
        circle = new Circle(epoch);
        dealer = new Dealer(parameters, epoch.sites().size(), epoch.terms().threshold(), circle.number(epoch.self()));
    }

    Dealer dealer() {
        return dealer;
    }

    /** The seeds of the shares that this site deals without sending them. */
    IntFunction<byte[]> seeds(Context context) {
        return holder -> seed(context, epoch.self(), circle.site(holder));
    }

    Frames seal(Context context, Dealer.Dealing dealing) {
        List<byte[]> sealed = new ArrayList<>();
        for (PartyId to : circle.recipients(epoch.self())) {
            sealed.add(epoch.peers().seal(to, context, SEALED, dealing.sent().get(sealed.size())));
        }
        return Frames.of(sealed);
    }

    /** This site's shares from exactly these dealers. It has a dealing of its own if it is one of them. */
    Shares open(Context context, Collection<PartyId> dealers, Frames sealed, Optional<Dealer.Dealing> own)
            throws Abort {
        Shares shares = new Shares();
        List<PartyId> senders = circle.senders(dealers, epoch.self());
        for (PartyId from : dealers) {
            if (from.equals(epoch.self())) {
                shares.add(own.orElseThrow().own());
            } else if (senders.contains(from)) {
                shares.add(epoch.peers().open(from, context, SEALED, sealed.get(senders.indexOf(from))));
            } else {
                shares.addSeed(seed(context, from, from));
            }
        }
        return shares;
    }

    /** Two sites have one secret in common, so the seed must also say which of them deals. */
    private byte[] seed(Context context, PartyId dealing, PartyId peer) {
        return epoch.peers().seed(peer, context, "share dealt by " + dealing.name());
    }
}
