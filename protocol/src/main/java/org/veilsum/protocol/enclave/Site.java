package org.veilsum.protocol.enclave;

import java.util.List;
import java.util.Optional;
import org.veilsum.crypto.Malformed;
import org.veilsum.crypto.VerifyingKey;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Cores;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.masterkey.KeySetUp;
import org.veilsum.protocol.round.Protocol;
import org.veilsum.protocol.round.Signed;
import org.veilsum.protocol.round.SiteTurn;

/** A site: encrypts under its own keys, and takes only a sum that the attested enclave signed. */
record Site(PartyId self, KeySetUp.SiteKeys<VerifyingKey> keys, Carrier carrier) implements Protocol.SiteRole {
    @Override
    public Optional<int[]> sum(SiteTurn turn, Optional<int[]> values) throws Abort {
        Format format = Format.of(keys.modulus(), turn);
        values.ifPresent(vector -> {
            Envelope upload = carrier.seal(turn, vector).getFirst();
            turn.upload(Messages.upload(format), upload, upload.statement());
        });
        turn.agree();

        Signed<Envelope> result = turn.channel().receive(Messages.result(format));
        Envelope envelope = result.message();
        Abort.check(
                keys.server()
                        .verifies(
                                Messages.resultDigest(Messages.bodyDigest(turn, envelope), self, envelope),
                                result.signature()),
                "the encrypted sum is not the enclave's answer to this manifest");
        Carrier.Contents contents = carrier.open(
                        turn, List.of(new Carrier.Arrival(PartyId.ENCLAVE, envelope, keys.secret())))
                .getFirst();
        int[] sum = new int[turn.shape().length()];
        try {
            Cores.forEach(format.chunks(), chunk -> contents.read(chunk, sum, format.start(chunk)));
        } catch (Malformed e) {
            throw Abort.malformed("the enclave's sum", e);
        }
        return Optional.of(sum);
    }
}
