package org.veilsum.protocol.ledger;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import org.veilsum.crypto.lattice.Parameters;
import org.veilsum.crypto.ring.Fields;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.round.SiteEpoch;
import org.veilsum.protocol.round.SiteTurn;

/** A site with the ledger on. */
final class SiteBooks extends EpochBooks implements Books.Site {
    SiteBooks(SiteEpoch epoch, Parameters parameters, Ledger.Finder finder) throws Abort {
        super(epoch, parameters, finder.find(epoch.channel().receive(CONTRACT)));
    }

    @Override
    public void publishKey(byte[] publicPart) throws Abort {
        ledger.publishKey(epoch.context().digest(), publicPart);
    }

    @Override
    public void checkKeys(List<byte[]> publicParts) throws Abort {
        for (int i = 0; i < publicParts.size(); i++) {
            PartyId site = epoch.sites().get(i);
            if (!isPublished(site, publicParts.get(i))) {
                throw notShown("the key part of " + site);
            }
        }
    }

    @Override
    public void record(SiteTurn turn, Books.Ciphertext ciphertext) throws Abort {
        Entry entry = entry(turn);
        ledger.record(entry, post(entry, ciphertext, entry.bulk().fromMessages(turn.masked())));
    }

    @Override
    public void checkSum(SiteTurn turn, List<Frames> c0) throws Abort {
        Entry entry = entry(turn);
        Commitment commitment = ledger.commitment(entry.id()).orElseThrow(() -> notShown("the sum to decrypt"));
        OptionalInt wrong = commitment.wrongChunk();
        if (wrong.isPresent()) {
            ledger.check(entry, wrong.getAsInt(), commitment.openings(wrong.getAsInt(), Archive.NONE));
            throw new Abort(
                    Abort.Reason.FAILED_CHECK,
                    "the coordinator's sum on the ledger is wrong in chunk " + wrong.getAsInt()
                            + ". This site decrypted nothing, and the coordinator's bond is forfeited");
        }
        // After the proof above, since a closed contract still pays for one.
        Abort.check(
                ledger.isOpen(),
                "the study's contract is closed or its bond is gone, so this site did not decrypt the sum");
        List<Integer> agreed =
                turn.manifest().contributors().stream().map(this::place).toList();
        Abort.check(
                List.copyOf(commitment.uploads().keySet()).equals(agreed)
                        && commitment.position() == turn.position().index()
                        && Arrays.equals(commitment.manifest(), turn.manifest().digest(turn.context())),
                "the manifest on the ledger is not the one that the sites signed");
        byte[] own = add(turn, entry, c0);
        Abort.check(
                Arrays.equals(own, Arrays.copyOf(commitment.sum().published(), own.length)),
                "the ciphertext to decrypt is not the one on the ledger");
    }

    /** A ciphertext begins with c0, which is all of it that has a modulus. */
    private byte[] add(SiteTurn turn, Entry entry, List<Frames> c0) {
        List<Fields> runs = parameters.fields(turn.shape().length()).stream()
                .filter(run -> run.modulus() != 0)
                .toList();
        Part half = new Part(entry.id(), runs, 0);
        Part.Total total = half.total();
        c0.forEach(each -> total.add(half.fromMessages(each)));
        return total.sum();
    }

    /** It may be this site's node that is behind, so the attempt fails and the study goes on. */
    private static Abort notShown(String what) {
        return new Abort(Abort.Reason.TOO_FEW, "the ledger does not show " + what);
    }
}
