package org.veilsum.protocol.twoserver;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import org.veilsum.crypto.Hash;
import org.veilsum.crypto.VerifyingKey;
import org.veilsum.crypto.residue.Modulus;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.channel.Step;
import org.veilsum.protocol.channel.Writer;
import org.veilsum.protocol.masterkey.Halves;
import org.veilsum.protocol.masterkey.KeySetUp;
import org.veilsum.protocol.masterkey.Layout;
import org.veilsum.protocol.round.Signed;
import org.veilsum.protocol.round.Turn;

/** The messages of one sum, and what is signed of them. */
final class Messages {
    private Messages() {}

    /** Each contributor's A, and the blinded product of their B. */
    record Blinded(SortedMap<PartyId, Frames> a, Frames b) {}

    /** The blinded sum, encrypted to each site of the epoch in order. The signature is on the shared A. */
    record Answer(Signed<Frames> a, List<Frames> b) {}

    static Layout layout(Modulus modulus, Turn turn) {
        return new Layout(modulus, KeySetUp.FULL_WIDTH, turn.shape());
    }

    static Step<Halves> upload(Layout layout) {
        return new Step<>("upload", Halves::write, layout::read);
    }

    static Step<Blinded> blinded(Layout layout) {
        return new Step<>(
                "blinded sum",
                (out, sum) -> out.bySite(sum.a(), Writer::frames).frames(sum.b()),
                in -> new Blinded(in.bySite(layout::readA), layout.readB(in)));
    }

    static Step<Answer> answer(Layout layout, int sites) {
        return new Step<>(
                "answer",
                (out, answer) -> {
                    out.bytes(answer.a().signature()).frames(answer.a().message());
                    answer.b().forEach(out::frames);
                },
                in -> {
                    byte[] signature = in.bytes(VerifyingKey.SIGNATURE_BYTES);
                    Signed<Frames> a = new Signed<>(layout.readA(in), signature);
                    List<Frames> b = new ArrayList<>();
                    for (int i = 0; i < sites; i++) {
                        b.add(layout.readB(in));
                    }
                    return new Answer(a, b);
                });
    }

    static Step<Signed<Halves>> result(Layout layout) {
        return Signed.step(new Step<>("encrypted sum", Halves::write, layout::read));
    }

    /** Covers A alone. The helper sees statements and knows the keys, so it could test guesses against a hash of B. */
    static byte[] statement(Frames a) {
        return Halves.hash(Hash.of("two-server upload"), a).done();
    }

    /** Unblinding leaves A as it is. A coordinator free to change it could mix a site's key into that site's result. */
    static byte[] answerDigest(Turn turn, Frames a) {
        return Halves.hash(Hash.of("two-server answer").add(turn.manifest().digest(turn.context())), a)
                .done();
    }
}
