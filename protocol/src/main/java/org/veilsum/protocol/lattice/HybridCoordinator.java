package org.veilsum.protocol.lattice;

import static org.veilsum.protocol.lattice.HybridMessages.ANSWER;
import static org.veilsum.protocol.lattice.HybridMessages.VALUES;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.veilsum.crypto.lattice.Aggregator;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.channel.Hub;
import org.veilsum.protocol.lattice.HybridMessages.Question;
import org.veilsum.protocol.lattice.HybridMessages.Upload;
import org.veilsum.protocol.ledger.Books;
import org.veilsum.protocol.round.CoordinatorEpoch;
import org.veilsum.protocol.round.CoordinatorTurn;
import org.veilsum.protocol.round.Protocol;

/** The coordinator in hybrid mode. */
final class HybridCoordinator implements Protocol.CoordinatorRole {
    private final Aggregator aggregator = new Aggregator(HybridMessages.PARAMETERS);
    private final Circle circle;
    private final Wear wear;
    private final Books.Coordinator books;

    HybridCoordinator(CoordinatorEpoch epoch, Wear wear, Books.Coordinator books) {
        circle = new Circle(epoch);
        this.wear = wear;
        this.books = books;
    }

    @Override
    public Optional<int[]> sum(CoordinatorTurn turn) throws Abort {
        SortedMap<PartyId, Upload> uploads = turn.collect(
                HybridMessages.upload(circle),
                upload -> HybridMessages.statement(upload.c0()),
                (site, upload) -> books.isRecorded(turn, site, upload.ciphertext()));
        turn.agree(new byte[0]);
        books.commit(turn, site -> Objects.requireNonNull(uploads.get(site)).ciphertext());
        wear.spend(VALUES);
        Map<Integer, byte[]> answers = new TreeMap<>();
        gatherAnswers(turn, uploads).forEach((site, answer) -> answers.put(circle.number(site), answer));

        List<byte[]> terms = new ArrayList<>(List.of(aggregator.interpolate(answers, VALUES)));
        uploads.values().forEach(upload -> terms.add(upload.c1()));
        int[] keySum = new int[VALUES];
        aggregator.open(terms, keySum, 0, VALUES);
        return Optional.of(keySum);
    }

    @Override
    public boolean isSpentFor(int length) {
        return wear.isSpentFor(VALUES);
    }

    /** Any T answers will do, so only T sites are asked, and one more for each that fails. */
    private SortedMap<PartyId, byte[]> gatherAnswers(CoordinatorTurn turn, SortedMap<PartyId, Upload> uploads)
            throws Abort {
        Frames c0 = Frames.of(uploads.values().stream().map(Upload::c0).toList());
        int threshold = turn.terms().threshold();
        SortedMap<PartyId, byte[]> answers = new TreeMap<>();
        Set<PartyId> asked = new TreeSet<>();
        while (answers.size() < threshold) {
            List<PartyId> next = turn.sites().stream()
                    .filter(site -> !asked.contains(site))
                    .limit(threshold - answers.size())
                    .toList();
            if (next.isEmpty()) {
                break;
            }
            for (PartyId site : next) {
                Frames noise = circle.addressedTo(
                        site,
                        HybridMessages.noiseDealers(turn),
                        dealer -> Objects.requireNonNull(uploads.get(dealer)).noise());
                turn.channel().send(HybridMessages.question(circle, turn, site), site, new Question(c0, noise));
            }
            asked.addAll(next);
            answers.putAll(turn.channel().gather(ANSWER, next, 0));
        }
        Hub.require(ANSWER.name(), asked, answers.keySet(), threshold);
        return answers;
    }
}
