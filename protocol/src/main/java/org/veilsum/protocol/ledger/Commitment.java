package org.veilsum.protocol.ledger;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.SortedMap;
import org.veilsum.protocol.ledger.Part.Kind;

/**
 * What the coordinator has staked its bond on: that {@code sum} is the sum of the {@code uploads}.
 *
 * @param position how many sums of the study came before. A sum that is redone has two commitments.
 * @param manifest the digest that the sites signed
 * @param uploads by the site's place in the roster, from 0
 */
public record Commitment(Entry entry, long position, byte[] manifest, SortedMap<Integer, Post> uploads, Post sum) {
    /** Adds the published ciphertexts again, and gives the first chunk in which the sum is wrong. */
    public OptionalInt wrongChunk() {
        Part.Total total = entry.published().total();
        uploads.values().forEach(upload -> total.add(upload.published()));
        return entry.published().firstDifference(total.sum(), sum.published());
    }

    /** What the contract needs to redo one chunk. The bulk is read only if the chunk lies in it. */
    public byte[] openings(int chunk, Archive bulk) {
        List<byte[]> openings = new ArrayList<>();
        uploads.forEach((site, post) -> openings.add(opening(site, post, Kind.UPLOAD, chunk, bulk)));
        openings.add(opening(Archive.SUM, sum, Kind.SUM, chunk, bulk));
        return Entry.join(openings.toArray(byte[][]::new));
    }

    private byte[] opening(int owner, Post post, Kind kind, int chunk, Archive bulk) {
        return chunk < entry.published().chunks()
                ? entry.openPublished(post, kind, chunk)
                : entry.openBulk(post, bulk.read(entry, owner), kind, chunk);
    }
}
