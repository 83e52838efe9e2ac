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

    static Step<Envelope> upload(Carrier carrier) {
        return envelope("upload", carrier);
    }

    /** A signed envelope for each site of the epoch, in order. What they have in common is sent once. */
    static Step<List<Signed<Envelope>>> answer(Carrier carrier, int sites) {
        return new Step<>(
                "answer",
                (out, results) -> {
                    Envelope first = results.getFirst().message();
                    out.frames(first.bcp().a()).frames(first.body());
                    results.forEach(result -> out.bytes(result.signature())
                            .frames(result.message().bcp().b()));
                },
                in -> {
                    Frames a = carrier.layout().readA(in);
                    Frames body = carrier.readBody(in);
                    List<Signed<Envelope>> results = new ArrayList<>();
                    for (int i = 0; i < sites; i++) {
                        Envelope envelope =
                                new Envelope(new Halves(a, carrier.layout().readB(in)), body);
                        results.add(new Signed<>(envelope, in.bytes(VerifyingKey.SIGNATURE_BYTES)));
                    }
                    return results;
                });
    }

    static Step<Signed<Envelope>> result(Carrier carrier) {
        return Signed.step(envelope("encrypted sum", carrier));
    }

    /** The context in which this party seals its envelope. */
    static byte[] from(Turn turn, PartyId sender) {
        return turn.context()
                .hash("envelope")
                .add(sender.role().name())
                .add(sender.name())
                .done();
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

    private static Step<Envelope> envelope(String name, Carrier carrier) {
        return new Step<>(
                name, Envelope::write, in -> new Envelope(carrier.layout().read(in), carrier.readBody(in)));
    }
}
