package org.veilsum.protocol.lattice;

import java.util.SortedSet;
import org.veilsum.crypto.Hash;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Quorum;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.channel.Step;
import org.veilsum.protocol.channel.Writer;
import org.veilsum.protocol.ledger.Books;

/** The messages of direct mode, apart from those of its {@link Audit}. */
final class DirectMessages {
    static final Step<Question> QUESTION = new Step<>(
            "decryptors",
            (out, question) -> out.integer(question.number).sites(question.decryptors),
            in -> new Question(in.integer(1, Quorum.MAX_SITES), in.sites()));

    /** The digest of c0 is what the contributor signs. The coordinator checks it only if it has to pass c0 on. */
    record Upload(byte[] digest, Frames c0, Frames c1) {
        Books.Ciphertext ciphertext() {
            return new Books.Ciphertext(c0, c1);
        }
    }

    /** The sites that are to decrypt together. Questions are numbered within a turn, so each has masks of its own. */
    record Question(int number, SortedSet<PartyId> decryptors) {}

    private DirectMessages() {}

    static Step<Upload> upload(Blocks blocks) {
        return new Step<>(
                "ciphertext",
                (out, upload) -> out.bytes(upload.digest).frames(upload.c0).frames(upload.c1),
                in -> new Upload(in.bytes(Hash.BYTES), blocks.readWhole(in), blocks.readTruncated(in)));
    }

    static Step<Frames> answer(Blocks blocks) {
        return new Step<>("partial decryption", Writer::frames, blocks::readTruncated);
    }
}
