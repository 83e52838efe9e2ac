package org.veilsum.protocol.channel;

import java.util.SortedMap;
import org.veilsum.crypto.Malformed;
import org.veilsum.protocol.PartyId;

/** One kind of message and its encoding. A step is built from local parameters, which give the decoder its sizes. */
public record Step<M>(String name, Encoder<M> encoder, Decoder<M> decoder) {
    /** Writes a value. */
    @FunctionalInterface
    public interface Encoder<M> {
        void write(Writer out, M value);
    }

    /** Reads a value, and checks all that can be checked of it alone. */
    @FunctionalInterface
    public interface Decoder<M> {
        M read(Reader in) throws Malformed;
    }

    /** A short message of a known length. */
    public static Step<byte[]> ofBytes(String name, int length) {
        return new Step<>(name, Writer::bytes, in -> in.bytes(length));
    }

    public static Step<int[]> ofInts(String name, int length) {
        return new Step<>(name, Writer::ints, in -> in.ints(length));
    }

    /** A message of this step from each of several sites, as the coordinator passes them on. */
    public Step<SortedMap<PartyId, M>> relayed() {
        return new Step<>(name + " of all", (out, all) -> out.bySite(all, encoder), in -> in.bySite(decoder));
    }

    public Frames encode(M message) {
        Writer out = new Writer();
        encoder.write(out, message);
        return out.done();
    }

    public M decode(Frames frames) throws Malformed {
        return Reader.decode(frames, decoder);
    }
}
