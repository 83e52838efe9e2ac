package org.veilsum.protocol.enclave;

import java.util.ArrayList;
import java.util.List;
import org.veilsum.crypto.Hash;
import org.veilsum.crypto.VerifyingKey;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.channel.Step;
import org.veilsum.protocol.masterkey.Halves;
import org.veilsum.protocol.round.Signed;
import org.veilsum.protocol.round.Turn;

/** The messages of one sum, and what is signed of them. */
final class Messages {
    private Messages() {}

    static Step<Envelope> upload(Format format) {
        return envelope("upload", format);
    }

    /** A signed envelope for each site of the epoch, in order. What they have in common is sent once. */
    static Step<List<Signed<Envelope>>> answer(Format format, int sites) {
        return new Step<>(
                "answer",
                (out, results) -> {
                    Envelope first = results.getFirst().message();
                    out.frames(first.bcp().a()).frames(first.body());
                    results.forEach(result -> out.bytes(result.signature())
                            .frames(result.message().bcp().b()));
                },
                in -> {
                    Frames a = format.readA(in);
                    Frames body = format.readBody(in);
                    List<Signed<Envelope>> results = new ArrayList<>();
                    for (int i = 0; i < sites; i++) {
                        Envelope envelope = new Envelope(new Halves(a, format.readB(in)), body);
                        results.add(new Signed<>(envelope, in.bytes(VerifyingKey.SIGNATURE_BYTES)));
                    }
                    return results;
                });
    }

    static Step<Signed<Envelope>> result(Format format) {
        return Signed.step(envelope("encrypted sum", format));
    }

    /** Every site knows the key of the sum's body, and could help to forge its tags, so the signature covers it. */
    static byte[] bodyDigest(Turn turn, Envelope result) {
        return Halves.hash(Hash.of("enclave sum").add(turn.manifest().digest(turn.context())), result.body())
                .done();
    }

    static byte[] resultDigest(byte[] bodyDigest, PartyId site, Envelope result) {
        return Hash.of("enclave result")
                .add(bodyDigest)
                .add(site.name())
                .add(result.statement())
                .done();
    }

    private static Step<Envelope> envelope(String name, Format format) {
        return new Step<>(
                name,
                Envelope::write,
                in -> new Envelope(new Halves(format.readA(in), format.readB(in)), format.readBody(in)));
    }
}
