package org.veilsum.protocol.enclave;

import java.util.List;
import org.veilsum.crypto.bcp.Recipients;
import org.veilsum.crypto.residue.Modulus;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.channel.Reader;
import org.veilsum.protocol.masterkey.KeySetUp;
import org.veilsum.protocol.masterkey.Layout;
import org.veilsum.protocol.round.Shape;

/** The vector itself under BCP. */
record DirectCarrier(Layout layout) implements Carrier {
    static final int WIDTH = KeySetUp.FULL_WIDTH;

    private static final Frames NO_BODY = Frames.of(List.of());

    DirectCarrier(Modulus modulus, Shape shape) {
        this(new Layout(modulus, WIDTH, shape));
    }

    @Override
    public Frames readBody(Reader in) {
        return NO_BODY;
    }

    @Override
    public int chunks() {
        return layout.chunks();
    }

    @Override
    public int start(int chunk) {
        return layout.start(chunk);
    }

    @Override
    public List<Envelope> seal(Recipients recipients, byte[] context, int[] values) {
        return layout.encrypt(recipients, values).stream()
                .map(halves -> new Envelope(halves, NO_BODY))
                .toList();
    }

    @Override
    public List<Contents> open(List<Arrival> arrivals) {
        return arrivals.stream()
                .<Contents>map(arrival -> chunk ->
                        layout.decrypt(arrival.key(), arrival.envelope().bcp(), chunk))
                .toList();
    }
}
