package org.veilsum.protocol.enclave;

import java.util.List;
import org.veilsum.crypto.bcp.Recipients;
import org.veilsum.crypto.residue.Modulus;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.masterkey.Layout;
import org.veilsum.protocol.round.Turn;

/** The vector itself under BCP. */
record DirectCarrier(Modulus modulus, Recipients recipients) implements Carrier {
    private static final Frames NO_BODY = Frames.of(List.of());

    @Override
    public List<Envelope> seal(Turn turn, int[] values) {
        return Format.of(modulus, turn).layout().encrypt(recipients, values).stream()
                .map(halves -> new Envelope(halves, NO_BODY))
                .toList();
    }

    @Override
    public List<Contents> open(Turn turn, List<Arrival> arrivals) {
        Layout layout = Format.of(modulus, turn).layout();
        return arrivals.stream()
                .<Contents>map(arrival -> (chunk, out, at) ->
                        layout.decrypt(arrival.key(), arrival.envelope().bcp(), chunk, out, at))
                .toList();
    }
}
