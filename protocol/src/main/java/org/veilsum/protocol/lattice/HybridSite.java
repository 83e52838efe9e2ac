package org.veilsum.protocol.lattice;

import static org.veilsum.protocol.lattice.HybridMessages.VALUES;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.veilsum.crypto.Prg;
import org.veilsum.crypto.lattice.Dealer;
import org.veilsum.crypto.lattice.PublicKey;
import org.veilsum.crypto.lattice.Scratch;
import org.veilsum.crypto.lattice.Shares;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.channel.Step;
import org.veilsum.protocol.lattice.HybridMessages.Question;
import org.veilsum.protocol.lattice.HybridMessages.Upload;
import org.veilsum.protocol.ledger.Books;
import org.veilsum.protocol.round.Manifest;
import org.veilsum.protocol.round.Protocol;
import org.veilsum.protocol.round.SiteEpoch;
import org.veilsum.protocol.round.SiteTurn;

/** A site in hybrid mode. */
final class HybridSite implements Protocol.SiteRole {
    private final PartyId self;
    private final Circle circle;
    private final Sharing sharing;
    private final KeyCeremony.Keys keys;
    private final Wear wear;
    private final Books.Site books;

    HybridSite(SiteEpoch epoch, Sharing sharing, KeyCeremony.Keys keys, Wear wear, Books.Site books) {
        self = epoch.self();
        circle = new Circle(epoch);
        this.sharing = sharing;
        this.keys = keys;
        this.wear = wear;
        this.books = books;
    }

    @Override
    public Optional<int[]> sum(SiteTurn turn, Optional<int[]> maskKey) throws Abort {
        Optional<Dealer.Dealing> noise =
                maskKey.isPresent() ? Optional.of(upload(turn, maskKey.get())) : Optional.empty();
        turn.agree();
        Step<Question> step = HybridMessages.question(circle, turn, self);
        if (turn.channel().isNext(step)) {
            Question question = turn.channel().receive(step);
            List<byte[]> c0 = signedHalves(turn.manifest(), question.c0());
            books.checkSum(
                    turn, c0.stream().map(half -> Frames.of(List.of(half))).toList());
            Shares shares = sharing.open(turn.context(), HybridMessages.noiseDealers(turn), question.noise(), noise);
            wear.spend(VALUES);
            turn.channel().send(HybridMessages.ANSWER, keys.share().decrypt(c0, VALUES, shares));
        }
        return Optional.empty();
    }

    private Dealer.Dealing upload(SiteTurn turn, int[] maskKey) throws Abort {
        Prg prg = Prg.fresh();
        PublicKey.Ciphertext ciphertext = keys.publicKey().encrypt(maskKey, 0, VALUES, prg, new Scratch());
        Dealer.Dealing noise = sharing.dealer().dealNoise(VALUES, sharing.seeds(turn.context()), prg);
        Upload upload = new Upload(ciphertext.c0(), ciphertext.c1(), sharing.seal(turn.context(), noise));
        books.record(turn, upload.ciphertext());
        turn.upload(HybridMessages.upload(circle), upload, HybridMessages.statement(ciphertext.c0()));
        return noise;
    }

    /** A sum looks like any other ciphertext, so the site decrypts only what it adds up itself from signed parts. */
    private static List<byte[]> signedHalves(Manifest manifest, Frames relayed) throws Abort {
        List<byte[]> halves = new ArrayList<>();
        for (PartyId contributor : manifest.contributors()) {
            halves.add(relayed.get(halves.size()));
            Abort.check(
                    Arrays.equals(HybridMessages.statement(halves.getLast()), manifest.statement(contributor)),
                    "the ciphertext relayed for " + contributor + " is not the one that it signed");
        }
        return halves;
    }
}
