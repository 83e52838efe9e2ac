package org.veilsum.protocol.enclave;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.veilsum.crypto.Aead;
import org.veilsum.crypto.Malformed;
import org.veilsum.crypto.Prg;
import org.veilsum.crypto.bcp.Kem;
import org.veilsum.crypto.bcp.Recipients;
import org.veilsum.crypto.residue.Modulus;
import org.veilsum.protocol.Cores;
import org.veilsum.protocol.Sum;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.channel.Reader;
import org.veilsum.protocol.masterkey.Layout;
import org.veilsum.protocol.round.Shape;

/** A one-time key in a BCP capsule, and the vector under that key in AES-GCM. */
record HybridCarrier(Layout layout, int length) implements Carrier {
    static final int WIDTH = 1;

    /** Small enough that a chunk stays in the processor's cache from decryption to addition. */
    static final int CHUNK = 1 << 15;

    HybridCarrier(Modulus modulus, int length) {
        this(new Layout(modulus, WIDTH, new Shape(1, Sum.BITS)), length);
    }

    @Override
    public Frames readBody(Reader in) throws Malformed {
        return in.frames(chunks(), chunk -> Integer.BYTES * size(chunk) + Aead.TAG_BYTES);
    }

    @Override
    public int chunks() {
        return Math.ceilDiv(length, CHUNK);
    }

    @Override
    public int start(int chunk) {
        return chunk * CHUNK;
    }

    @Override
    public List<Envelope> seal(Recipients recipients, byte[] context, int[] values) {
        Kem.Sealed sealed = Kem.encapsulate(recipients, context, Prg.fresh());
        Frames body = Frames.of(Cores.map(chunks(), chunk -> {
            byte[] plain = new byte[Integer.BYTES * size(chunk)];
            ints(plain).put(values, start(chunk), size(chunk));
            return Aead.seal(sealed.key(), chunk, chunks(), plain);
        }));
        return layout.halves(List.of(sealed.capsules())).stream()
                .map(capsule -> new Envelope(capsule, body))
                .toList();
    }

    @Override
    public List<Contents> open(List<Arrival> arrivals) {
        List<Optional<byte[]>> keys = Kem.decapsulate(arrivals.stream()
                .map(each -> new Kem.Received(
                        each.key(), layout.ciphertext(each.envelope().bcp(), 0), each.context()))
                .toList());
        return IntStream.range(0, keys.size())
                .<Contents>mapToObj(i -> chunk -> {
                    byte[] key = keys.get(i).orElseThrow(() -> new Malformed("decryption failed"));
                    int[] values = new int[size(chunk)];
                    ints(Aead.open(
                                    key,
                                    chunk,
                                    chunks(),
                                    arrivals.get(i).envelope().body().get(chunk)))
                            .get(values);
                    return values;
                })
                .toList();
    }

    private int size(int chunk) {
        return Math.min(CHUNK, length - start(chunk));
    }

    private static IntBuffer ints(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
    }
}
