package org.veilsum.study.train;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.veilsum.study.results.Round;

/** Decodes what a {@link StateWriter} wrote. A checkpoint is this party's own or was signed by a threshold of sites. */
public final class StateReader {
    private final ByteBuffer in;

    public StateReader(byte[] state) {
        in = ByteBuffer.wrap(state);
    }

    public int integer() {
        return in.getInt();
    }

    public byte[] bytes() {
        byte[] value = new byte[integer()];
        in.get(value);
        return value;
    }

    public float[] floats() {
        var buffer = ByteBuffer.wrap(bytes()).asFloatBuffer();
        float[] values = new float[buffer.remaining()];
        buffer.get(values);
        return values;
    }

    public double[] doubles() {
        var buffer = ByteBuffer.wrap(bytes()).asDoubleBuffer();
        double[] values = new double[buffer.remaining()];
        buffer.get(values);
        return values;
    }

    public List<String> texts() {
        return list(() -> new String(bytes(), StandardCharsets.UTF_8));
    }

    public List<Round> rounds() {
        List<Round> rounds = new ArrayList<>();
        for (int left = integer(); left > 0; left--) {
            List<String> sites = texts();
            rounds.add(new Round(
                    rounds.size() + 1,
                    sites.isEmpty() ? rounds.getLast().sites() : sites,
                    Arrays.stream(doubles()).findFirst()));
        }
        return rounds;
    }

    public <T> List<T> list(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        for (int left = integer(); left > 0; left--) {
            items.add(item.get());
        }
        return items;
    }
}
