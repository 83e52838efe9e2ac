package org.veilsum.protocol.round;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.veilsum.crypto.Malformed;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.channel.Reader;
import org.veilsum.protocol.channel.Writer;

/** Sealed messages of one length: those that one site sends to each site, or those that it receives from each. */
public record Parcels(SortedMap<PartyId, Frames> sealed) {
    /** One parcel for each site of the epoch, this one included. */
    public static Parcels seal(SiteEpoch epoch, Context context, String purpose, Function<PartyId, byte[]> content) {
        SortedMap<PartyId, Frames> sealed = new TreeMap<>();
        for (PartyId to : epoch.sites()) {
            sealed.put(to, Frames.of(List.of(epoch.peers().seal(to, context, purpose, content.apply(to)))));
        }
        return new Parcels(sealed);
    }

    /** The coordinator's part: picks from what each site sent the parcel for one receiver. */
    public static Parcels addressedTo(PartyId receiver, Map<PartyId, Parcels> bySender) {
        SortedMap<PartyId, Frames> sealed = new TreeMap<>();
        bySender.forEach((sender, sent) -> sealed.put(sender, Objects.requireNonNull(sent.sealed.get(receiver))));
        return new Parcels(sealed);
    }

    /** The contents, by sender. */
    public SortedMap<PartyId, byte[]> open(SiteEpoch epoch, Context context, String purpose) throws Abort {
        SortedMap<PartyId, byte[]> contents = new TreeMap<>();
        for (var parcel : sealed.entrySet()) {
            contents.put(
                    parcel.getKey(),
                    epoch.peers()
                            .open(
                                    parcel.getKey(),
                                    context,
                                    purpose,
                                    parcel.getValue().get(0)));
        }
        return contents;
    }

    public static void write(Writer out, Parcels parcels) {
        parcels.sealed.values().forEach(out::frames);
    }

    /** Reads one parcel for, or from, each of exactly these sites, with {@code length} bytes of content. */
    public static Parcels read(Reader in, Collection<PartyId> sites, int length) throws Malformed {
        SortedMap<PartyId, Frames> sealed = new TreeMap<>();
        for (PartyId site : new TreeSet<>(sites)) {
            sealed.put(site, in.frames(1, _ -> length + Peers.SEAL_OVERHEAD));
        }
        return new Parcels(sealed);
    }
}
