package org.veilsum.protocol.paillier;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.veilsum.crypto.Prg;
import org.veilsum.crypto.paillier.Encryptor;
import org.veilsum.crypto.paillier.KeyShare;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Spoke;
import org.veilsum.protocol.channel.Step;
import org.veilsum.protocol.round.Manifest;
import org.veilsum.protocol.round.Protocol;
import org.veilsum.protocol.round.SiteTurn;

/** A site: encrypts, and if asked decrypts in part the product that it has itself made of the manifest's uploads. */
final class PaillierSite implements Protocol.SiteRole {
    private final Deal deal;
    private final KeyShare share;
    private final Encryptor encryptor;

    PaillierSite(Deal deal, KeyShare share) {
        this.deal = deal;
        this.share = share;
        this.encryptor = new Encryptor(deal.key());
    }

    Deal deal() {
        return deal;
    }

    @Override
    public Optional<int[]> sum(SiteTurn turn, Optional<int[]> values) throws Abort {
        Spoke channel = turn.channel();
        Steps steps = new Steps(deal, turn.shape());
        if (values.isPresent()) {
            BigInteger[] ciphertext = encryptor.encrypt(steps.slots().pack(values.get()), Prg.fresh());
            turn.upload(steps.upload(), ciphertext, steps.statement(ciphertext));
        }

        Manifest manifest = turn.agree();

        Step<List<BigInteger[]>> request =
                steps.ciphertexts(manifest.contributors().size());
        if (channel.isNext(request)) {
            List<BigInteger[]> ciphertexts = channel.receive(request);
            Iterator<BigInteger[]> next = ciphertexts.iterator();
            for (PartyId site : manifest.contributors()) {
                Abort.check(
                        Arrays.equals(steps.statement(next.next()), manifest.statement(site)),
                        "the ciphertext relayed for " + site + " is not the one that it signed");
            }
            BigInteger[] product = deal.key().modulus().multiply(ciphertexts.toArray(BigInteger[][]::new));
            channel.send(steps.partial(), share.decrypt(product, manifest.digest(turn.context()), Prg.fresh()));
        }
        return Optional.empty();
    }
}
