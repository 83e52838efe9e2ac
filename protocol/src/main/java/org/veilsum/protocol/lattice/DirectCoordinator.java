package org.veilsum.protocol.lattice;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.veilsum.crypto.lattice.Aggregator;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Cores;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.channel.Hub;
import org.veilsum.protocol.channel.Step;
import org.veilsum.protocol.lattice.DirectMessages.Question;
import org.veilsum.protocol.lattice.DirectMessages.Upload;
import org.veilsum.protocol.ledger.Books;
import org.veilsum.protocol.round.CoordinatorEpoch;
import org.veilsum.protocol.round.CoordinatorTurn;
import org.veilsum.protocol.round.Protocol;

/** The coordinator in direct mode. */
final class DirectCoordinator implements Protocol.CoordinatorRole {
    private final Aggregator aggregator = new Aggregator(Blocks.PARAMETERS);
    private final Wear wear;
    private final Books.Coordinator books;

    /** New keys would need new uploads, so the key must last until the last set of decryptors has been tried. */
    private final int mostQuestions;

    DirectCoordinator(CoordinatorEpoch epoch, Wear wear, Books.Coordinator books) {
        mostQuestions = epoch.sites().size() - epoch.terms().threshold() + 1;
        this.wear = wear;
        this.books = books;
    }

    @Override
    public Optional<int[]> sum(CoordinatorTurn turn) throws Abort {
        Blocks blocks = new Blocks(turn.shape().length());
        SortedMap<PartyId, Frames> c0 = new TreeMap<>();
        List<Frames> terms = new ArrayList<>();
        SortedMap<PartyId, Upload> uploads = turn.collect(
                DirectMessages.upload(blocks),
                Upload::digest,
                (site, upload) -> books.isRecorded(turn, site, upload.ciphertext()));
        uploads.forEach((site, upload) -> {
            c0.put(site, upload.c0());
            terms.add(upload.c1());
        });
        Frames sum = Frames.of(Cores.map(blocks.count(), block -> aggregator.add(blockOfEach(c0.values(), block))));
        turn.agree(blocks.digest(sum));
        books.commit(turn, site -> Objects.requireNonNull(uploads.get(site)).ciphertext());

        Audit.Evidence evidence =
                new Audit(turn, blocks).assemble(sum, c0, turn.channel().gather(Audit.VOUCHER, c0.keySet(), 0));
        terms.addAll(gatherAnswers(turn, blocks, evidence));
        int[] values = new int[turn.shape().length()];
        Cores.forEach(
                blocks.count(),
                block -> aggregator.open(blockOfEach(terms, block), values, blocks.start(block), blocks.size(block)));
        return Optional.of(values);
    }

    @Override
    public boolean isSpentFor(int length) {
        return wear.isSpentFor(mostQuestions * new Blocks(length).coefficients());
    }

    /** The masks cancel only over a whole set, so if one decryptor fails, a set without it starts again. */
    private Collection<Frames> gatherAnswers(CoordinatorTurn turn, Blocks blocks, Audit.Evidence evidence)
            throws Abort {
        Hub channel = turn.channel();
        Step<Frames> answer = DirectMessages.answer(blocks);
        int threshold = turn.terms().threshold();
        Set<PartyId> asked = new TreeSet<>();
        for (int number = 1; ; number++) {
            SortedSet<PartyId> decryptors =
                    new TreeSet<>(turn.sites().stream().limit(threshold).toList());
            Hub.require(answer.name(), asked, decryptors, threshold);
            wear.spend(blocks.coefficients());
            channel.send(
                    Audit.evidence(blocks),
                    decryptors.stream().filter(site -> !asked.contains(site)).toList(),
                    evidence);
            asked.addAll(decryptors);
            channel.send(DirectMessages.QUESTION, decryptors, new Question(number, decryptors));
            SortedMap<PartyId, Frames> answers = channel.gather(answer, decryptors, 0);
            if (answers.size() == threshold) {
                return answers.values();
            }
        }
    }

    private static List<byte[]> blockOfEach(Collection<Frames> vectors, int block) {
        return vectors.stream().map(frames -> frames.get(block)).toList();
    }
}
