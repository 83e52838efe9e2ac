package org.veilsum.protocol.ledger;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.veilsum.crypto.lattice.Parameters;
import org.veilsum.crypto.mask.Mask;
import org.veilsum.crypto.ring.Fields;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Step;
import org.veilsum.protocol.round.Epoch;
import org.veilsum.protocol.round.Turn;

/** What the sites and the coordinator must work out alike. */
abstract class EpochBooks {
    static final Step<byte[]> CONTRACT = Step.ofBytes("contract", Ledger.ADDRESS_BYTES);

    final Epoch epoch;
    final Parameters parameters;
    final Ledger ledger;

    EpochBooks(Epoch epoch, Parameters parameters, Ledger ledger) {
        this.epoch = epoch;
        this.parameters = parameters;
        this.ledger = ledger;
    }

    public boolean isPublished(PartyId site, byte[] publicPart) throws Abort {
        return ledger.keyHash(epoch.context().digest(), place(site))
                .filter(hash -> Arrays.equals(hash, Tree.sha256(publicPart)))
                .isPresent();
    }

    int place(PartyId site) {
        return epoch.terms().number(site) - 1;
    }

    Entry entry(Turn turn) throws Abort {
        if (turn.maskedLength() > Entry.MAX_VALUES) {
            throw new Abort(Abort.Reason.REFUSED, "the ledger takes sums of at most " + Entry.MAX_VALUES + " values");
        }
        List<Fields> runs = new ArrayList<>(parameters.fields(turn.shape().length()));
        runs.add(Mask.fields(turn.maskedLength()));
        return new Entry(epoch.terms().digest(), turn.context().digest(), runs);
    }

    static Post post(Entry entry, Books.Ciphertext ciphertext, byte[] bulk) {
        return new Post(
                entry.published().fromMessages(ciphertext.c0(), ciphertext.c1()),
                entry.bulk().root(bulk, Part.Kind.UPLOAD));
    }
}
