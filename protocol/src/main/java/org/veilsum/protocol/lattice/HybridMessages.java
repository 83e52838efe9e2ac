package org.veilsum.protocol.lattice;

import java.util.List;
import org.veilsum.crypto.Hash;
import org.veilsum.crypto.lattice.Parameters;
import org.veilsum.crypto.mask.Mask;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.channel.Step;
import org.veilsum.protocol.channel.Writer;
import org.veilsum.protocol.ledger.Books;
import org.veilsum.protocol.round.Turn;

/** The messages of hybrid mode, whose one block is the key of a mask. */
final class HybridMessages {
    static final Parameters PARAMETERS = Parameters.forKeys();
    static final int VALUES = Mask.KEY_LENGTH;

    private static final int SHARE_BYTES = PARAMETERS.sharedBytes(VALUES);

    static final Step<byte[]> ANSWER = new Step<>("partial decryption", Writer::frame, in -> in.frame(SHARE_BYTES));

    /** A contributor's ciphertext, and the shares of its smudging noise. */
    record Upload(byte[] c0, byte[] c1, Frames noise) {
        Books.Ciphertext ciphertext() {
            return new Books.Ciphertext(Frames.of(List.of(c0)), Frames.of(List.of(c1)));
        }
    }

    /** Every contributor's c0, and one decryptor's noise shares. */
    record Question(Frames c0, Frames noise) {}

    private HybridMessages() {}

    static Step<Upload> upload(Circle circle) {
        return new Step<>(
                "ciphertext",
                (out, upload) -> out.frame(upload.c0).frame(upload.c1).frames(upload.noise),
                in -> new Upload(
                        in.frame(PARAMETERS.polynomialBytes()),
                        in.frame(PARAMETERS.truncatedBytes(VALUES)),
                        circle.readSent(in, SHARE_BYTES)));
    }

    static Step<Question> question(Circle circle, Turn turn, PartyId decryptor) {
        return new Step<>(
                "decryption request",
                (out, question) -> out.frames(question.c0).frames(question.noise),
                in -> new Question(
                        in.frames(turn.manifest().statements().size(), _ -> PARAMETERS.polynomialBytes()),
                        circle.readReceived(in, noiseDealers(turn), decryptor, SHARE_BYTES)));
    }

    /** What a contributor signs. Only c0 ever meets a key share, so nothing else needs to be bound. */
    static byte[] statement(byte[] c0) {
        return Hash.of("lattice c0").add(c0).done();
    }

    /** The manifest's first T contributors: the same at every decryptor, and at least one of them is honest. */
    static List<PartyId> noiseDealers(Turn turn) {
        return List.copyOf(turn.manifest().contributors())
                .subList(0, turn.terms().threshold());
    }
}
