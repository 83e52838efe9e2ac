package org.veilsum.protocol.enclave;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import org.veilsum.crypto.SigningKey;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Cores;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.masterkey.KeySetUp;
import org.veilsum.protocol.masterkey.Refusals;
import org.veilsum.protocol.round.Manifest;
import org.veilsum.protocol.round.Protocol;
import org.veilsum.protocol.round.ServerTurn;
import org.veilsum.protocol.round.Signed;

/** The enclave: adds exactly the agreed uploads, or releases nothing. */
record Enclave(SigningKey signing, KeySetUp.ServerKeys keys, Carrier carrier) implements Protocol.ServerRole {
    @Override
    public void sum(ServerTurn turn) throws Abort {
        Format format = Format.of(keys.modulus(), turn);
        Manifest manifest = turn.agreed();
        SortedMap<PartyId, Envelope> uploads =
                turn.channel().receive(Messages.upload(format).relayed());
        Abort.check(uploads.keySet().equals(manifest.contributors()), "the sum is not over the manifest's sites");
        List<PartyId> senders = List.copyOf(uploads.keySet());
        List<Carrier.Arrival> arrivals = new ArrayList<>();
        for (var upload : uploads.entrySet()) {
            PartyId site = upload.getKey();
            Abort.check(
                    Arrays.equals(upload.getValue().statement(), manifest.statement(site)),
                    "the upload relayed for " + site + " is not the one it signed");
            arrivals.add(new Carrier.Arrival(site, upload.getValue(), keys.secret(site)));
        }

        List<Carrier.Contents> contents = carrier.open(turn, arrivals);
        Tally tally = new Tally(turn.shape().length());
        Cores.forEach(
                format.chunks(), chunk -> tally.add(senders, contents, chunk, format.start(chunk), format.size(chunk)));
        // All or nothing: a sum that left out one chunk of one site would be, in that chunk, a sum over another set.
        Refusals.send(turn.channel(), tally.refused());

        List<Envelope> envelopes = carrier.seal(turn, tally.sum());
        byte[] body = Messages.bodyDigest(turn, envelopes.getFirst());
        List<Signed<Envelope>> results = new ArrayList<>();
        for (PartyId site : keys.secrets().keySet()) {
            Envelope envelope = envelopes.get(results.size());
            results.add(new Signed<>(envelope, signing.sign(Messages.resultDigest(body, site, envelope))));
        }
        turn.channel().send(Messages.answer(format, results.size()), results);
    }
}
