package org.veilsum.protocol.enclave;

import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import org.veilsum.crypto.residue.Modulus;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Hub;
import org.veilsum.protocol.masterkey.Refusals;
import org.veilsum.protocol.round.CoordinatorTurn;
import org.veilsum.protocol.round.Protocol;
import org.veilsum.protocol.round.Signed;

/** The enclave's host: passes ciphertexts in and out, and holds no key. */
record Coordinator(Modulus modulus, List<PartyId> sites) implements Protocol.CoordinatorRole {
    @Override
    public Optional<int[]> sum(CoordinatorTurn turn) throws Abort {
        Hub channel = turn.channel();
        Format format = Format.of(modulus, turn);
        SortedMap<PartyId, Envelope> uploads = turn.collect(Messages.upload(format), Envelope::statement);
        turn.agree(new byte[0]);
        channel.send(Messages.upload(format).relayed(), PartyId.ENCLAVE, uploads);

        Refusals.receive(channel, PartyId.ENCLAVE, "upload");
        List<Signed<Envelope>> results = channel.receive(Messages.answer(format, sites.size()), PartyId.ENCLAVE);
        for (PartyId site : turn.sites()) {
            channel.send(Messages.result(format), site, results.get(sites.indexOf(site)));
        }
        return Optional.empty();
    }
}
