package org.veilsum.protocol.enclave;

import org.veilsum.crypto.Aead;
import org.veilsum.crypto.Malformed;
import org.veilsum.crypto.residue.Modulus;
import org.veilsum.protocol.Mode;
import org.veilsum.protocol.Sum;
import org.veilsum.protocol.Terms;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.channel.Reader;
import org.veilsum.protocol.masterkey.KeySetUp;
import org.veilsum.protocol.masterkey.Layout;
import org.veilsum.protocol.round.Shape;
import org.veilsum.protocol.round.Turn;

/** The parts of an envelope and their sizes, which the coordinator knows too. */
record Format(Layout layout, boolean direct, int length) {
    /** Small enough that a chunk of the body stays in the processor's cache from decryption to addition. */
    static final int BODY_CHUNK = 1 << 15;

    static Format of(Modulus modulus, Turn turn) {
        return of(modulus, isDirect(turn.terms()), turn.shape().length());
    }

    static Format of(Modulus modulus, boolean direct, int length) {
        return new Format(new Layout(modulus, width(direct), new Shape(direct ? length : 1, Sum.BITS)), direct, length);
    }

    /** Hybrid mode is the faster at every length, so a whole study has one mode. */
    static boolean isDirect(Terms terms) {
        return terms.mode() == Mode.DIRECT;
    }

    /** How many keys a site needs. */
    static int width(boolean direct) {
        return direct ? KeySetUp.FULL_WIDTH : 1;
    }

    int chunks() {
        return Math.ceilDiv(length, perChunk());
    }

    /** The place in the vector of the chunk's first value. */
    int start(int chunk) {
        return chunk * perChunk();
    }

    int size(int chunk) {
        return Math.min(perChunk(), length - start(chunk));
    }

    /** A capsule comes again with every sum, so its elements are checked only when it is opened. */
    Frames readA(Reader in) throws Malformed {
        return direct ? layout.readA(in) : in.frames(1, _ -> layout.elementBytes());
    }

    Frames readB(Reader in) throws Malformed {
        return direct ? layout.readB(in) : readA(in);
    }

    Frames readBody(Reader in) throws Malformed {
        return in.frames(direct ? 0 : chunks(), chunk -> Integer.BYTES * size(chunk) + Aead.TAG_BYTES);
    }

    private int perChunk() {
        return direct ? layout.start(1) : BODY_CHUNK;
    }
}
