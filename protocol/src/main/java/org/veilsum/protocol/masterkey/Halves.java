package org.veilsum.protocol.masterkey;

import org.veilsum.crypto.Hash;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.channel.Writer;

/** A vector's ciphertext as it travels: the A and the B of each chunk of a {@link Layout}. */
public record Halves(Frames a, Frames b) {
    public static void write(Writer out, Halves halves) {
        out.frames(halves.a).frames(halves.b);
    }

    /** Adds frames to a hash, for a signature over them. */
    public static Hash hash(Hash hash, Frames frames) {
        hash.add(frames.count());
        for (int i = 0; i < frames.count(); i++) {
            hash.add(frames.get(i));
        }
        return hash;
    }
}
