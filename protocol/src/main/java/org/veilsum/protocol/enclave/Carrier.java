package org.veilsum.protocol.enclave;

import java.util.List;
import org.veilsum.crypto.Malformed;
import org.veilsum.crypto.bcp.Recipients;
import org.veilsum.crypto.bcp.SecretKey;
import org.veilsum.crypto.residue.Modulus;
import org.veilsum.protocol.Mode;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.channel.Reader;
import org.veilsum.protocol.masterkey.Layout;
import org.veilsum.protocol.round.Turn;

/** How a vector travels between a site and the enclave, in either direction. */
sealed interface Carrier permits DirectCarrier, HybridCarrier {
    /** An envelope as it arrived, with the key that opens it and the context in which it was sealed. */
    record Arrival(Envelope envelope, SecretKey key, byte[] context) {}

    /** An envelope's vector, decrypted a chunk at a time. */
    @FunctionalInterface
    interface Contents {
        int[] chunk(int index) throws Malformed;
    }

    static Carrier of(Modulus modulus, Turn turn) {
        return turn.mode() == Mode.DIRECT
                ? new DirectCarrier(modulus, turn.shape())
                : new HybridCarrier(modulus, turn.shape().length());
    }

    /** The layout of the BCP part. */
    Layout layout();

    Frames readBody(Reader in) throws Malformed;

    int chunks();

    /** The place in the vector of the chunk's first value. */
    int start(int chunk);

    /** An envelope for each recipient. They differ only in B. */
    List<Envelope> seal(Recipients recipients, byte[] context, int[] values);

    List<Contents> open(List<Arrival> arrivals);
}
