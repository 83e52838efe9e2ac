package org.veilsum.protocol.paillier;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.veilsum.crypto.Hash;
import org.veilsum.crypto.paillier.Partial;
import org.veilsum.crypto.paillier.PublicKey;
import org.veilsum.crypto.residue.Modulus;
import org.veilsum.crypto.residue.Slots;
import org.veilsum.crypto.residue.Unsigned;
import org.veilsum.protocol.channel.Step;
import org.veilsum.protocol.channel.Writer;
import org.veilsum.protocol.round.Shape;

/** The messages of one sum, in the order in which they are sent. */
final class Steps {
    /** Well above the 110 KB of a deal for the most sites. */
    private static final int MAX_DEAL_BYTES = 1 << 19;

    static final Step<byte[]> DEAL = new Step<>("deal", Writer::sized, in -> in.sized(MAX_DEAL_BYTES));

    private final byte[] deal;
    private final PublicKey key;
    private final Modulus modulus;
    private final Slots slots;
    private final int blocks;

    Steps(Deal deal, Shape shape) {
        this.deal = deal.digest();
        key = deal.key();
        modulus = key.modulus();
        slots = new Slots(modulus, shape.bits());
        blocks = slots.blocks(shape.length());
    }

    Slots slots() {
        return slots;
    }

    Step<BigInteger[]> upload() {
        return new Step<>("upload", this::write, in -> modulus.decode(in.chunks(ciphertextBytes()), blocks));
    }

    /** It names the deal too, so ciphertexts made under two deals are never multiplied. */
    byte[] statement(BigInteger[] ciphertext) {
        return Hash.of("paillier ciphertext")
                .add(deal)
                .add(modulus.encode(ciphertext))
                .done();
    }

    /** Every contributor's ciphertext, in order. The coordinator has checked that they are units; sites check hashes. */
    Step<List<BigInteger[]>> ciphertexts(int contributors) {
        return new Step<>("ciphertexts", (out, all) -> all.forEach(ciphertext -> write(out, ciphertext)), in -> {
            List<BigInteger[]> all = new ArrayList<>();
            for (int i = 0; i < contributors; i++) {
                all.add(Unsigned.decode(in.chunks(ciphertextBytes()), modulus.elementBytes(), blocks));
            }
            return all;
        });
    }

    Step<Partial> partial() {
        return new Step<>(
                "partial decryption",
                (out, partial) -> out.chunks(partial.encode(key)),
                in -> Partial.decode(key, blocks, in.chunks(Partial.bytes(key, blocks))));
    }

    private void write(Writer out, BigInteger[] ciphertext) {
        out.chunks(modulus.encode(ciphertext));
    }

    private int ciphertextBytes() {
        return Math.multiplyExact(blocks, modulus.elementBytes());
    }
}
