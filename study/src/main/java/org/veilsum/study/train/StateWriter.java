package org.veilsum.study.train;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Consumer;
import org.veilsum.study.results.Round;

/** Encodes shared state for a checkpoint. Equal state gives equal bytes; {@link StateReader} reads them. */
public final class StateWriter {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    public StateWriter integer(int value) {
        out.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(value).array());
        return this;
    }

    public StateWriter bytes(byte[] value) {
        integer(value.length).out.writeBytes(value);
        return this;
    }

    public StateWriter floats(float[] values) {
        var buffer = ByteBuffer.allocate(Float.BYTES * values.length);
        buffer.asFloatBuffer().put(values);
        return bytes(buffer.array());
    }

    public StateWriter doubles(double... values) {
        var buffer = ByteBuffer.allocate(Double.BYTES * values.length);
        buffer.asDoubleBuffer().put(values);
        return bytes(buffer.array());
    }

    public StateWriter texts(List<String> texts) {
        return list(texts, text -> bytes(text.getBytes(StandardCharsets.UTF_8)));
    }

    /** A round with the same sites as the one before names none, so a long study's checkpoints stay small. */
    public StateWriter rounds(List<Round> rounds) {
        integer(rounds.size());
        List<String> before = List.of();
        for (Round round : rounds) {
            texts(round.sites().equals(before) ? List.of() : round.sites());
            doubles(round.loss().stream().toArray());
            before = round.sites();
        }
        return this;
    }

    public <T> StateWriter list(List<T> items, Consumer<T> item) {
        integer(items.size());
        items.forEach(item);
        return this;
    }

    public byte[] done() {
        return out.toByteArray();
    }
}
