package org.veilsum.protocol.lattice;

import static org.veilsum.protocol.lattice.DirectMessages.QUESTION;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.veilsum.crypto.Hash;
import org.veilsum.crypto.Prg;
import org.veilsum.crypto.lattice.PublicKey;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.channel.Spoke;
import org.veilsum.protocol.lattice.DirectMessages.Question;
import org.veilsum.protocol.lattice.DirectMessages.Upload;
import org.veilsum.protocol.ledger.Books;
import org.veilsum.protocol.round.Manifest;
import org.veilsum.protocol.round.Protocol;
import org.veilsum.protocol.round.SiteEpoch;
import org.veilsum.protocol.round.SiteTurn;

/** A site in direct mode. */
final class DirectSite implements Protocol.SiteRole {
    private final SiteEpoch epoch;
    private final Circle circle;
    private final KeyCeremony.Keys keys;
    private final Wear wear;
    private final Books.Site books;

    DirectSite(SiteEpoch epoch, KeyCeremony.Keys keys, Wear wear, Books.Site books) {
        this.epoch = epoch;
        circle = new Circle(epoch);
        this.keys = keys;
        this.wear = wear;
        this.books = books;
    }

    @Override
    public Optional<int[]> sum(SiteTurn turn, Optional<int[]> values) throws Abort {
        Spoke channel = turn.channel();
        Blocks blocks = new Blocks(turn.shape().length());
        Optional<Frames> c0 = values.isPresent() ? Optional.of(upload(turn, blocks, values.get())) : Optional.empty();
        Manifest manifest = turn.agree();
        Audit audit = new Audit(turn, blocks);
        if (manifest.contributors().contains(epoch.self())) {
            channel.send(Audit.VOUCHER, audit.vouch(epoch.identity(), c0.orElseThrow()));
        }
        if (channel.isNext(Audit.evidence(blocks))) {
            Frames sum = audit.verify(channel.receive(Audit.evidence(blocks)));
            books.checkSum(turn, List.of(sum));
            int answered = 0;
            while (channel.isNext(QUESTION)) {
                Question question = channel.receive(QUESTION);
                check(question, answered);
                answered = question.number();
                wear.spend(blocks.coefficients());
                channel.send(DirectMessages.answer(blocks), decrypt(turn, blocks, sum, question));
            }
        }
        return Optional.empty();
    }

    private Frames upload(SiteTurn turn, Blocks blocks, int[] values) throws Abort {
        List<PublicKey.Ciphertext> ciphertexts = blocks.map((block, scratch) ->
                keys.publicKey().encrypt(values, blocks.start(block), blocks.size(block), Prg.fresh(), scratch));
        Frames c0 = Frames.of(ciphertexts.stream().map(PublicKey.Ciphertext::c0).toList());
        Frames c1 = Frames.of(ciphertexts.stream().map(PublicKey.Ciphertext::c1).toList());
        Upload upload = new Upload(blocks.digest(c0), c0, c1);
        books.record(turn, upload.ciphertext());
        turn.upload(DirectMessages.upload(blocks), upload, upload.digest());
        return c0;
    }

    /** A smaller set could hold no honest site to mask this one's answer, and a repeated question repeats its masks. */
    private void check(Question question, int answered) throws Abort {
        Set<PartyId> decryptors = question.decryptors();
        Abort.check(
                decryptors.size() == epoch.terms().threshold()
                        && decryptors.contains(epoch.self())
                        && epoch.sites().containsAll(decryptors),
                "the decryptors are not the threshold's number of key holders, this site among them");
        Abort.check(question.number() > answered, "the coordinator repeated a request to decrypt");
    }

    private Frames decrypt(SiteTurn turn, Blocks blocks, Frames sum, Question question) {
        Hash asked =
                Hash.of("question").add(turn.manifest().digest(turn.context())).add(question.number());
        question.decryptors().forEach(site -> asked.add(site.name()));
        byte[] subject = asked.done();
        Set<Integer> decryptors =
                question.decryptors().stream().map(circle::number).collect(Collectors.toSet());
        return Frames.of(blocks.map((block, scratch) -> keys.share()
                .decryptMasked(
                        sum.get(block),
                        blocks.size(block),
                        decryptors,
                        peer -> maskSeed(turn, subject, peer, block),
                        Prg.fresh(),
                        scratch)));
    }

    private byte[] maskSeed(SiteTurn turn, byte[] subject, int peer, int block) {
        byte[] common = epoch.peers().seed(circle.site(peer), turn.context(), "decryption masks");
        return Hash.of("decryption mask").add(common).add(subject).add(block).done();
    }
}
