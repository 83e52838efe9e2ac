package org.veilsum.protocol.enclave;

import java.util.List;
import org.veilsum.crypto.Malformed;
import org.veilsum.crypto.bcp.Recipients;
import org.veilsum.crypto.bcp.SecretKey;
import org.veilsum.crypto.residue.Modulus;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.round.Epoch;
import org.veilsum.protocol.round.Turn;

/** How vectors travel between a site and the enclave, in either direction. Each party has its own for an epoch. */
sealed interface Carrier permits DirectCarrier, HybridCarrier {
    /** An envelope as it arrived, with the key that opens it. */
    record Arrival(PartyId sender, Envelope envelope, SecretKey key) {}

    /** An envelope's vector, decrypted a chunk at a time. */
    @FunctionalInterface
    interface Contents {
        void read(int chunk, int[] out, int at) throws Malformed;
    }

    static Carrier of(Epoch epoch, Modulus modulus, PartyId self, Recipients recipients) {
        return Format.isDirect(epoch.terms())
                ? new DirectCarrier(modulus, recipients)
                : new HybridCarrier(modulus, epoch.context(), self, recipients);
    }

    /** An envelope for each recipient. They differ only in B. */
    List<Envelope> seal(Turn turn, int[] values);

    List<Contents> open(Turn turn, List<Arrival> arrivals);
}
