package org.veilsum.protocol.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import org.veilsum.crypto.Hash;
import org.veilsum.crypto.Malformed;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Request;
import org.veilsum.protocol.Sum;
import org.veilsum.protocol.Terms;
import org.veilsum.protocol.channel.Reader;
import org.veilsum.protocol.channel.Step;
import org.veilsum.protocol.channel.Writer;
import org.veilsum.protocol.round.Position;

/**
 * What a party knows of a run: the program's last checkpoint and every outcome since. Immutable.
 *
 * @param base the number of sums before the checkpoint
 * @param baseChain a hash of those sums; it is secret wherever they are
 */
public record History(long base, byte[] baseChain, Optional<byte[]> checkpoint, List<Entry> entries) {
    /** A sum, or none if it was called off, and the hash of the whole run up to and including it. */
    public record Entry(Optional<Sum> outcome, byte[] chain) {
        public static final Step<Entry> FORMAT = new Step<>(
                "entry",
                (out, entry) -> out.optional(entry.outcome, Entry::writeSum).bytes(entry.chain),
                in -> new Entry(in.optional(Entry::readSum), in.bytes(Hash.BYTES)));

        private static void writeSum(Writer out, Sum sum) {
            out.sites(sum.contributors()).integer(sum.values().length).ints(sum.values());
        }

        private static Sum readSum(Reader in) throws Malformed {
            SortedSet<PartyId> contributors = in.sites();
            return new Sum(in.ints(in.integer(1, Request.MAX_LENGTH)), contributors);
        }
    }

    /** Sizes are read from the message here, but nothing is allocated until the frames are seen to be there. */
    public static final Step<History> FORMAT = new Step<>("history", History::write, History::read);

    public History {
        entries = List.copyOf(entries);
    }

    static History start(Terms terms) {
        return new History(0, Hash.of("history").add(terms.study()).done(), Optional.empty(), List.of());
    }

    /** The number of the next sum. */
    public long index() {
        return base + entries.size();
    }

    public Position position() {
        return new Position(
                index(), HexFormat.of().formatHex(secretHash("position").done()));
    }

    /** A hash that those who lack the sums cannot compute. */
    Hash secretHash(String purpose) {
        return Hash.of(purpose).add(chain());
    }

    /** Adds an outcome. Values beyond {@code length} are salt: they enter the hash, and are then dropped. */
    History plus(Optional<Sum> outcome, int length) {
        Hash hash = secretHash("history");
        outcome.ifPresent(sum -> {
            hash.add(sum.values());
            sum.contributors().forEach(site -> hash.add(site.name()));
        });
        List<Entry> longer = new ArrayList<>(entries);
        longer.add(new Entry(
                outcome.map(sum -> sum.values().length == length
                        ? sum
                        : new Sum(Arrays.copyOf(sum.values(), length), sum.contributors())),
                hash.done()));
        return new History(base, baseChain, checkpoint, longer);
    }

    History withoutLast() {
        return new History(base, baseChain, checkpoint, entries.subList(0, entries.size() - 1));
    }

    History withCheckpoint(byte[] state) {
        return new History(index(), chain(), Optional.of(state), List.of());
    }

    private byte[] chain() {
        return entries.isEmpty() ? baseChain : entries.getLast().chain();
    }

    private static void write(Writer out, History history) {
        out.counter(history.base).bytes(history.baseChain);
        out.optional(history.checkpoint, (to, state) -> to.integer(state.length).chunks(state));
        out.integer(history.entries.size());
        history.entries.forEach(entry -> Entry.FORMAT.encoder().write(out, entry));
    }

    private static History read(Reader in) throws Malformed {
        long base = in.counter();
        byte[] baseChain = in.bytes(Hash.BYTES);
        Optional<byte[]> checkpoint = in.optional(from -> from.chunks(from.integer(0, Integer.MAX_VALUE - 8)));
        List<Entry> entries = new ArrayList<>();
        for (int left = in.integer(0, Integer.MAX_VALUE); left > 0; left--) {
            entries.add(Entry.FORMAT.decoder().read(in));
        }
        return new History(base, baseChain, checkpoint, entries);
    }
}
