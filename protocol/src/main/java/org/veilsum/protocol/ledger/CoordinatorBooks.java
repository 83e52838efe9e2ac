package org.veilsum.protocol.ledger;

import java.util.Arrays;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.veilsum.crypto.lattice.Parameters;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.ledger.Part.Kind;
import org.veilsum.protocol.round.CoordinatorEpoch;
import org.veilsum.protocol.round.CoordinatorTurn;

/** The coordinator with the ledger on. It stakes its bond only on data that it has hashed and stored itself. */
final class CoordinatorBooks extends EpochBooks implements Books.Coordinator {
    private final Archive archive;

    CoordinatorBooks(CoordinatorEpoch epoch, Parameters parameters, Ledger ledger, Archive archive) {
        super(epoch, parameters, ledger);
        this.archive = archive;
        epoch.channel().send(CONTRACT, epoch.sites(), ledger.address());
    }

    @Override
    public boolean isRecorded(CoordinatorTurn turn, PartyId site, Books.Ciphertext ciphertext) throws Abort {
        Entry entry = entry(turn);
        byte[] root = entry.root(post(entry, ciphertext, entry.bulk().fromMessages(turn.masked(site))), Kind.UPLOAD);
        return ledger.recordedRoot(entry, place(site))
                .filter(recorded -> Arrays.equals(recorded, root))
                .isPresent();
    }

    @Override
    public void commit(CoordinatorTurn turn, Function<PartyId, Books.Ciphertext> uploads) throws Abort {
        Entry entry = entry(turn);
        Part.Total ciphertexts = entry.published().total();
        Part.Total vectors = entry.bulk().total();
        SortedMap<Integer, Post> posts = new TreeMap<>();
        for (PartyId site : turn.manifest().contributors()) {
            byte[] bulk = entry.bulk().fromMessages(turn.masked(site));
            Post post = post(entry, uploads.apply(site), bulk);
            archive.keep(entry, place(site), bulk);
            posts.put(place(site), post);
            ciphertexts.add(post.published());
            vectors.add(bulk);
        }
        byte[] bulk = vectors.sum();
        archive.keep(entry, Archive.SUM, bulk);
        ledger.commit(new Commitment(
                entry,
                turn.position().index(),
                turn.manifest().digest(turn.context()),
                posts,
                new Post(ciphertexts.sum(), entry.bulk().root(bulk, Kind.SUM))));
    }
}
