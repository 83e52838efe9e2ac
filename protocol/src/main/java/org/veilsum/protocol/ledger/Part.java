package org.veilsum.protocol.ledger;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import org.veilsum.crypto.ring.Fields;
import org.veilsum.crypto.ring.Packing;
import org.veilsum.protocol.channel.Frames;

/**
 * The published part of an entry, or its bulk: how an upload's or the sum's bytes are laid out, added and hashed.
 *
 * <p>The fields are those of the messages, but big-endian and in order, in chunks of 64. The messages interleave 512,
 * and that many from each of 128 sites would not fit one transaction.
 */
public final class Part {
    private static final int CHUNK = 64;

    /** Whose bytes they are. Fields with no modulus are wider in the sum, to hold the carries of 128 sites. */
    public enum Kind {
        UPLOAD(0),
        SUM(7);

        private final int carryBits;

        Kind(int carryBits) {
            this.carryBits = carryBits;
        }

        private int bits(Fields run) {
            return run.bits() + (run.modulus() == 0 ? carryBits : 0);
        }

        private int chunkBytes(Fields run) {
            return bits(run) * CHUNK / Byte.SIZE;
        }
    }

    private final byte[] id;
    private final List<Fields> runs;
    private final int first;

    /** {@code first} is the entry's number for this part's first chunk. */
    Part(byte[] id, List<Fields> runs, int first) {
        this.id = id;
        this.runs = runs;
        this.first = first;
    }

    public int chunks() {
        return runs.stream().mapToInt(Part::chunks).sum();
    }

    public int bytes(Kind kind) {
        return start(chunks(), kind);
    }

    public byte[] root(byte[] bytes, Kind kind) {
        return tree(bytes, kind).root();
    }

    /** The entry's number for the first chunk in which two sums differ. */
    public OptionalInt firstDifference(byte[] sum, byte[] other) {
        int offset = Arrays.mismatch(sum, other);
        if (offset < 0) {
            return OptionalInt.empty();
        }
        int leaf = 0;
        while (start(leaf + 1, Kind.SUM) <= offset) {
            leaf++;
        }
        return OptionalInt.of(first + leaf);
    }

    /** Starts a sum, which takes one upload at a time so that only one need be in memory. */
    public Total total() {
        return new Total();
    }

    /** A sum in the making. */
    public final class Total {
        private final long[][] totals = runs.stream().map(Part::zeros).toArray(long[][]::new);

        private Total() {}

        public void add(byte[] upload) {
            ByteBuffer in = ByteBuffer.wrap(upload);
            for (int run = 0; run < totals.length; run++) {
                unpackAdd(in, runs.get(run).bits(), totals[run]);
            }
        }

        public byte[] sum() {
            ByteBuffer out = ByteBuffer.allocate(bytes(Kind.SUM));
            for (int run = 0; run < totals.length; run++) {
                long modulus = runs.get(run).modulus();
                long[] values = totals[run];
                if (modulus != 0) {
                    Arrays.setAll(values, i -> values[i] % modulus);
                }
                pack(values, Kind.SUM.bits(runs.get(run)), out);
            }
            return out.array();
        }
    }

    /** An upload's bytes, from the messages that hold its runs in order. */
    byte[] fromMessages(Frames... messages) {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        for (Frames message : messages) {
            for (int i = 0; i < message.count(); i++) {
                joined.writeBytes(message.get(i));
            }
        }
        byte[] wire = joined.toByteArray();
        ByteBuffer out = ByteBuffer.allocate(bytes(Kind.UPLOAD));
        int offset = 0;
        for (Fields run : runs) {
            long[] values = zeros(run);
            Packing.unpackAdd(wire, offset, run.count(), run.bits(), values);
            offset += Packing.bytes(run.count(), run.bits());
            pack(values, run.bits(), out);
        }
        return out.array();
    }

    /** The chunk with this number in the entry, and its path to this part's root. */
    byte[] opening(byte[] bytes, Kind kind, int chunk) {
        return Entry.join(chunk(bytes, kind, chunk - first), tree(bytes, kind).path(chunk - first));
    }

    private Tree tree(byte[] bytes, Kind kind) {
        int chunks = chunks();
        List<byte[]> leaves = new ArrayList<>(chunks);
        for (int leaf = 0; leaf < chunks; leaf++) {
            byte[] number =
                    ByteBuffer.allocate(Integer.BYTES).putInt(first + leaf).array();
            leaves.add(Tree.sha256(id, number, chunk(bytes, kind, leaf)));
        }
        return new Tree(leaves);
    }

    private byte[] chunk(byte[] bytes, Kind kind, int leaf) {
        return Arrays.copyOfRange(bytes, start(leaf, kind), start(leaf + 1, kind));
    }

    private int start(int leaf, Kind kind) {
        int start = 0;
        int left = leaf;
        for (Fields run : runs) {
            int taken = Math.min(left, chunks(run));
            start += taken * kind.chunkBytes(run);
            left -= taken;
        }
        return start;
    }

    private static int chunks(Fields run) {
        return Math.ceilDiv(run.count(), CHUNK);
    }

    private static long[] zeros(Fields run) {
        return new long[chunks(run) * CHUNK];
    }

    private static void pack(long[] values, int bits, ByteBuffer out) {
        long pending = 0;
        int held = 0;
        for (long value : values) {
            pending = pending << bits | value;
            for (held += bits; held >= Byte.SIZE; held -= Byte.SIZE) {
                out.put((byte) (pending >>> (held - Byte.SIZE)));
            }
        }
    }

    private static void unpackAdd(ByteBuffer in, int bits, long[] values) {
        long pending = 0;
        int held = 0;
        for (int i = 0; i < values.length; i++) {
            for (; held < bits; held += Byte.SIZE) {
                pending = pending << Byte.SIZE | Byte.toUnsignedLong(in.get());
            }
            held -= bits;
            values[i] += pending >>> held & ((1L << bits) - 1);
        }
    }
}
