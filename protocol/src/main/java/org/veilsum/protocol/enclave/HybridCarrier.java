package org.veilsum.protocol.enclave;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.veilsum.crypto.Aead;
import org.veilsum.crypto.Malformed;
import org.veilsum.crypto.Prg;
import org.veilsum.crypto.bcp.Ciphertext;
import org.veilsum.crypto.bcp.Kem;
import org.veilsum.crypto.bcp.Recipients;
import org.veilsum.crypto.residue.Modulus;
import org.veilsum.protocol.Cores;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.masterkey.Halves;
import org.veilsum.protocol.round.Context;
import org.veilsum.protocol.round.Turn;

/**
 * A secret in a BCP capsule, and the vector in AES-GCM under a one-time key derived from that secret and the turn.
 *
 * <p>A sender keeps one capsule for the epoch, so only the first sum pays for BCP. A new one for each sum would protect
 * nothing more, since the keys that open them all stay in memory just as long.
 */
final class HybridCarrier implements Carrier {
    private record Opened(byte[] capsule, Optional<byte[]> secret) {}

    private final Modulus modulus;
    private final Context epoch;
    private final byte[] secret;
    private final List<Halves> capsules;
    private final Map<PartyId, Opened> opened = new HashMap<>();

    HybridCarrier(Modulus modulus, Context epoch, PartyId self, Recipients recipients) {
        this.modulus = modulus;
        this.epoch = epoch;
        Kem.Sealed sealed = Kem.encapsulate(recipients, from(epoch, self), Prg.fresh());
        this.secret = sealed.key();
        this.capsules = Format.of(modulus, false, 1).layout().halves(List.of(sealed.capsules()));
    }

    @Override
    public List<Envelope> seal(Turn turn, int[] values) {
        Format format = Format.of(modulus, turn);
        byte[] key = bodyKey(turn, secret);
        Frames body = Frames.of(Cores.map(format.chunks(), chunk -> {
            byte[] plain = new byte[Integer.BYTES * format.size(chunk)];
            ints(plain).put(values, format.start(chunk), format.size(chunk));
            return Aead.seal(key, chunk, format.chunks(), plain);
        }));
        return capsules.stream().map(capsule -> new Envelope(capsule, body)).toList();
    }

    @Override
    public List<Contents> open(Turn turn, List<Arrival> arrivals) {
        Format format = Format.of(modulus, turn);
        List<Contents> contents = new ArrayList<>();
        for (Arrival arrival : arrivals) {
            Optional<byte[]> key = secretOf(arrival).map(found -> bodyKey(turn, found));
            contents.add((chunk, out, at) -> {
                byte[] plain = Aead.open(
                        key.orElseThrow(() -> new Malformed("decryption failed")),
                        chunk,
                        format.chunks(),
                        arrival.envelope().body().get(chunk));
                ints(plain).get(out, at, format.size(chunk));
            });
        }
        return contents;
    }

    private Optional<byte[]> secretOf(Arrival arrival) {
        byte[] capsule = arrival.envelope().statement();
        return opened.compute(
                        arrival.sender(),
                        (_, known) -> known != null && Arrays.equals(known.capsule(), capsule)
                                ? known
                                : new Opened(capsule, decapsulate(arrival)))
                .secret();
    }

    private Optional<byte[]> decapsulate(Arrival arrival) {
        Halves halves = arrival.envelope().bcp();
        try {
            Ciphertext capsule = new Ciphertext(
                    modulus.decode(halves.a().get(0), 1),
                    modulus.decode(halves.b().get(0), 1));
            return Optional.of(Kem.decapsulate(arrival.key(), capsule, from(epoch, arrival.sender())));
        } catch (Malformed e) {
            return Optional.empty();
        }
    }

    /** No two turns of an epoch share a context, and a party seals once in a turn. */
    private static byte[] bodyKey(Turn turn, byte[] secret) {
        return turn.context().hash("enclave body key").add(secret).done();
    }

    private static byte[] from(Context epoch, PartyId sender) {
        return epoch.hash("capsule")
                .add(sender.role().name())
                .add(sender.name())
                .done();
    }

    private static IntBuffer ints(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
    }
}
