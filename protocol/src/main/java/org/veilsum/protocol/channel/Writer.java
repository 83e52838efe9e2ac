package org.veilsum.protocol.channel;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeSet;
import org.veilsum.protocol.PartyId;

/** Encodes a message. Small fields go into its first frame; long ones are frames of their own, and are not copied. */
public final class Writer {
    static final int CHUNK_BYTES = 1 << 20;
    static final int CHUNK_INTS = CHUNK_BYTES / Integer.BYTES;

    private record Piece(Frames frames, int index) {}

    private final ByteArrayOutputStream head = new ByteArrayOutputStream();
    private final List<Piece> pieces = new ArrayList<>();

    public Writer flag(boolean value) {
        head.write(value ? 1 : 0);
        return this;
    }

    public Writer integer(int value) {
        return bytes(ByteBuffer.allocate(Integer.BYTES).putInt(value).array());
    }

    public Writer counter(long value) {
        return bytes(ByteBuffer.allocate(Long.BYTES).putLong(value).array());
    }

    /** A short field whose length the reader knows. */
    public Writer bytes(byte[] value) {
        head.writeBytes(value);
        return this;
    }

    /** A short field whose length the reader only bounds. */
    public Writer sized(byte[] value) {
        return integer(value.length).bytes(value);
    }

    public Writer text(String value) {
        return sized(value.getBytes(StandardCharsets.UTF_8));
    }

    public Writer sites(Collection<PartyId> sites) {
        integer(sites.size());
        new TreeSet<>(sites).forEach(site -> text(site.name()));
        return this;
    }

    /** One value for each of some sites. */
    public <V> Writer bySite(SortedMap<PartyId, V> values, Step.Encoder<V> encoder) {
        sites(values.keySet());
        values.values().forEach(value -> encoder.write(this, value));
        return this;
    }

    public <V> Writer optional(Optional<V> value, Step.Encoder<V> encoder) {
        flag(value.isPresent());
        value.ifPresent(present -> encoder.write(this, present));
        return this;
    }

    public Writer frame(byte[] frame) {
        return frames(Frames.of(List.of(frame)));
    }

    public Writer frames(Frames frames) {
        for (int i = 0; i < frames.count(); i++) {
            pieces.add(new Piece(frames, i));
        }
        return this;
    }

    /** Bytes of any length, cut into frames. */
    public Writer chunks(byte[] value) {
        for (long from = 0; from < value.length; from += CHUNK_BYTES) {
            frame(Arrays.copyOfRange(value, (int) from, (int) Math.min(value.length, from + CHUNK_BYTES)));
        }
        return this;
    }

    /** A vector of any length, cut into frames. */
    public Writer ints(int[] values) {
        for (int from = 0; from < values.length; from += CHUNK_INTS) {
            int count = Math.min(CHUNK_INTS, values.length - from);
            ByteBuffer frame = ByteBuffer.allocate(Integer.BYTES * count).order(ByteOrder.LITTLE_ENDIAN);
            frame.asIntBuffer().put(values, from, count);
            frame(frame.array());
        }
        return this;
    }

    public Frames done() {
        List<Piece> all = new ArrayList<>(pieces);
        all.addFirst(new Piece(Frames.of(List.of(head.toByteArray())), 0));
        Frames message = Frames.view(
                all.size(),
                i -> all.get(i).frames().length(all.get(i).index()),
                i -> all.get(i).frames().get(all.get(i).index()));
        for (int i = 0; i < message.count(); i++) {
            if (message.length(i) > Frames.MAX_BYTES) {
                throw new IllegalArgumentException("a frame of " + message.length(i) + " bytes is too long");
            }
        }
        return message;
    }
}
