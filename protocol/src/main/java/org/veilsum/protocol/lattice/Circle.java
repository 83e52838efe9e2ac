package org.veilsum.protocol.lattice;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.veilsum.crypto.Malformed;
import org.veilsum.crypto.lattice.Dealer;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.channel.Reader;
import org.veilsum.protocol.round.Epoch;
import org.veilsum.protocol.round.Peers;

/** The holders of an epoch's key, numbered from 1, and which of a dealer's shares travel through the coordinator. */
final class Circle {
    private final List<PartyId> sites;
    private final int threshold;

    Circle(Epoch epoch) {
        sites = epoch.sites();
        threshold = epoch.terms().threshold();
    }

    int number(PartyId site) {
        return Collections.binarySearch(sites, site) + 1;
    }

    PartyId site(int number) {
        return sites.get(number - 1);
    }

    /** The sites to which a dealer sends shares, in the order of its frames. The others derive theirs from a seed. */
    List<PartyId> recipients(PartyId dealer) {
        return Dealer.recipients(sites.size(), threshold, number(dealer)).stream()
                .map(this::site)
                .toList();
    }

    /** Those of the dealers that send a share to this holder. */
    List<PartyId> senders(Collection<PartyId> dealers, PartyId holder) {
        return dealers.stream()
                .filter(dealer -> recipients(dealer).contains(holder))
                .toList();
    }

    /** The coordinator's part: picks from what each dealer sent the sealed share for one holder. */
    Frames addressedTo(PartyId holder, Collection<PartyId> dealers, Function<PartyId, Frames> sent) {
        return Frames.of(senders(dealers, holder).stream()
                .map(dealer -> sent.apply(dealer).get(recipients(dealer).indexOf(holder)))
                .toList());
    }

    Frames readSent(Reader in, int shareBytes) throws Malformed {
        return in.frames(sites.size() - threshold, _ -> shareBytes + Peers.SEAL_OVERHEAD);
    }

    Frames readReceived(Reader in, Collection<PartyId> dealers, PartyId holder, int shareBytes) throws Malformed {
        return in.frames(senders(dealers, holder).size(), _ -> shareBytes + Peers.SEAL_OVERHEAD);
    }
}
