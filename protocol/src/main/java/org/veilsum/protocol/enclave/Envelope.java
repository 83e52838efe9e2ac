package org.veilsum.protocol.enclave;

import org.veilsum.crypto.Hash;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.channel.Writer;
import org.veilsum.protocol.masterkey.Halves;

/** An encrypted vector: a BCP ciphertext and, in hybrid mode, the body whose key that holds. */
record Envelope(Halves bcp, Frames body) {
    static void write(Writer out, Envelope envelope) {
        Halves.write(out, envelope.bcp);
        out.frames(envelope.body);
    }

    /** Leaves out the body. Only the sender and the enclave know an upload's key, so its tags already vouch for it. */
    byte[] statement() {
        return Halves.hash(Halves.hash(Hash.of("enclave ciphertext"), bcp.a()), bcp.b())
                .done();
    }
}
