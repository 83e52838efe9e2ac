package org.veilsum.protocol.round;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Collections;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Step;

/**
 * A short cut past signatures. Beside each signature a site sends one MAC tag for every other site, under the key that
 * the two share; a receiver whose tag fits need not verify the signature, which costs a hundred times as much and would
 * be due from every site for every site. A tag that is wrong or missing costs only that saving, so nobody has to be able
 * to say who spoiled it.
 */
final class Tags {
    static final Tags NONE = new Tags(null, new TreeMap<>());

    private static final int BYTES = 16;
    static final Step<SortedMap<PartyId, byte[]>> RECEIVED =
            Step.ofBytes("tags", BYTES).relayed();

    private final @Nullable Peers peers;
    private final SortedMap<PartyId, byte[]> bySender;

    private Tags(@Nullable Peers peers, SortedMap<PartyId, byte[]> bySender) {
        this.peers = peers;
        this.bySender = bySender;
    }

    /** Sent just before the signed message, so that the coordinator has the tags whenever it has that. */
    static void send(SiteEpoch epoch, String purpose, byte[] digest) {
        ByteBuffer tags = ByteBuffer.allocate(BYTES * epoch.sites().size());
        epoch.sites().forEach(to -> tags.put(epoch.peers().tagFor(to, digest), 0, BYTES));
        epoch.channel().send(sent(epoch, purpose), tags.array());
    }

    /** Hands each receiver its tag from each sender. */
    static void relay(CoordinatorEpoch epoch, String purpose, Set<PartyId> senders, Set<PartyId> receivers) {
        SortedMap<PartyId, byte[]> all = epoch.channel().arrived(sent(epoch, purpose), senders);
        for (PartyId to : receivers) {
            int from = BYTES * Collections.binarySearch(epoch.sites(), to);
            SortedMap<PartyId, byte[]> own = new TreeMap<>(all);
            own.replaceAll((_, tags) -> Arrays.copyOfRange(tags, from, from + BYTES));
            epoch.channel().send(RECEIVED, to, own);
        }
    }

    static Tags receive(SiteEpoch epoch) throws Abort {
        SortedMap<PartyId, byte[]> bySender = epoch.channel().receive(RECEIVED);
        bySender.keySet().removeIf(sender -> Collections.binarySearch(epoch.sites(), sender) < 0);
        return new Tags(epoch.peers(), bySender);
    }

    /** Whether a tag shows that this site vouches for the digest. */
    boolean show(PartyId sender, byte[] digest) {
        byte[] tag = bySender.get(sender);
        return peers != null
                && tag != null
                && MessageDigest.isEqual(tag, Arrays.copyOf(peers.tagFrom(sender, digest), BYTES));
    }

    private static Step<byte[]> sent(Epoch epoch, String purpose) {
        return Step.ofBytes(purpose + " tags", BYTES * epoch.sites().size());
    }
}
