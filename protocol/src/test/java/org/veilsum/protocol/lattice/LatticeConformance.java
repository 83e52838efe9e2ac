package org.veilsum.protocol.lattice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.veilsum.protocol.PartyId.COORDINATOR;
import static org.veilsum.protocol.testing.Subject.site;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.veilsum.crypto.Hash;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Event;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.round.Protocol;
import org.veilsum.protocol.testing.ProtocolConformance;
import org.veilsum.protocol.testing.Subject;
import org.veilsum.protocol.testing.Tap;
import org.veilsum.protocol.testing.Trial;
import org.veilsum.protocol.testing.Workload;

/** What both modes must do beyond the shared suite: keys, their wear, and decryption by any three of five sites. */
abstract class LatticeConformance extends ProtocolConformance {
    static final String ANSWER = HybridMessages.ANSWER.name();
    static final String ALL_FIVE = PartyId.names(Subject.sites(5));

    /** How many coefficients one decryption of three values takes. */
    abstract int wearOfOneSum();

    /** Five sites with a threshold of three, whose parties run these protocols. */
    final Trial trial(int sums, Function<PartyId, Protocol> protocols) {
        Subject subject = new Subject(subject().mode(), Set.of(), _ -> protocols::apply, List.of());
        return new Trial(subject, 5, 3, true, new Workload(Collections.nCopies(sums, 3), Workload.RANDOM));
    }

    /** Alters the frames of a step, of which the first holds the short fields. */
    static Tap changeFrames(String step, Consumer<List<byte[]>> change) {
        return (_, packet) -> {
            if (!packet.step().equals(step)) {
                return packet;
            }
            List<byte[]> frames = Tap.copy(packet.frames());
            change.accept(frames);
            return Tap.with(packet, Frames.of(frames));
        };
    }

    /** Counts the partial decryptions that any site lets out. */
    static AtomicInteger countAnswers(Trial trial) {
        AtomicInteger answers = new AtomicInteger();
        for (PartyId site : trial.run.terms().sites()) {
            trial.tap(site, (_, packet) -> {
                answers.addAndGet(packet.step().equals(ANSWER) ? 1 : 0);
                return packet;
            });
        }
        return answers;
    }

    /** The first site that is asked stops at the lie, and no site decrypts anything. */
    final void assertNothingDecrypted(Trial trial, String words) {
        AtomicInteger answers = countAnswers(trial);
        run(trial).assertAborted(site(1), Abort.Reason.FAILED_CHECK, words);
        assertThat(answers).hasValue(0);
    }

    @Test
    void anyThreeSitesFinishTheSumOfAllFive() {
        for (int first = 1; first <= 5; first++) {
            for (int second = first + 1; second <= 5; second++) {
                Trial trial = trial(true, 1)
                        .tap(site(first), Tap.killBefore(ANSWER, 1))
                        .tap(site(second), Tap.killBefore(ANSWER, 1));
                assertThat(run(trial).agreedResult()).containsExactly(ALL_FIVE);
            }
        }
    }

    @Test
    void twoSitesDoNot() {
        Trial trial = trial(true, 1);
        Stream.of(1, 3, 5).forEach(number -> trial.tap(site(number), Tap.killBefore(ANSWER, 1)));
        assertThat(run(trial).results).isEmpty();
    }

    @Test
    void sitesRefuseAKeyPartThatWasNotCommittedTo() {
        assertRefused(
                trial(true, 1),
                changeFrames("key parts", frames -> frames.set(2, frames.get(1))),
                "is not the one that it committed to");
    }

    @Test
    void aSiteThatChangesItsKeyPartIsLeftOut() {
        Trial trial = run(trial(false, 1).tap(site(2), changeFrames("key part", frames -> frames.get(1)[0] ^= 1)));
        assertThat(trial.agreedResult().getFirst()).doesNotContain(site(2).name());
        assertThat(trial.failures.keySet()).isSubsetOf(site(2));
    }

    @Test
    void sitesRefuseAnotherSetOfDealers() {
        Tap lie = Tap.rewrite(KeyCeremony.COMMITMENT.relayed(), (to, commitments) -> {
            commitments.remove(site(to.equals(site(5)) ? 4 : 5));
            return commitments;
        });
        assertRefused(trial(false, 1), lie, "other sites' parts");
    }

    @Test
    void aSiteRefusesToHaveItsOwnCommitmentReplaced() {
        Trial trial = run(trial(true, 1).tap(COORDINATOR, replaceSecondCommitmentFor(_ -> true)));
        trial.assertAborted(site(2), Abort.Reason.FAILED_CHECK, "other sites' parts");
    }

    @Test
    void sitesNoticeThatOneWasShownOtherCommitments() {
        assertRefused(trial(true, 1), replaceSecondCommitmentFor(site(4)::equals), "was shown other key commitments");
    }

    private static Tap replaceSecondCommitmentFor(Predicate<PartyId> deceived) {
        return Tap.rewrite(KeyCeremony.COMMITMENT.relayed(), (to, commitments) -> {
            if (deceived.test(to)) {
                commitments.put(site(2), new byte[Hash.BYTES]);
            }
            return commitments;
        });
    }

    @Test
    void noSiteEncryptsAfterAKeyShareWasAltered() {
        AtomicInteger uploads = new AtomicInteger();
        Trial trial = trial(true, 1)
                .tap(COORDINATOR, changeFrames("key parts", frames -> frames.getLast()[100] ^= 1))
                .tap(site(1), changeFrames("ciphertext", _ -> uploads.incrementAndGet()));
        assertThat(run(trial).results).isEmpty();
        assertThat(uploads).hasValue(0);
    }

    @Test
    void wornKeysAreReplacedInTime() {
        Trial trial = run(trial(7, _ -> new ThresholdLattice(_ -> 4L * wearOfOneSum())));
        assertThat(trial.agreedResult()).hasSize(7).containsOnly(ALL_FIVE);
        assertThat(trial.events.stream().filter(Event.Keyed.class::isInstance)).hasSizeBetween(2, 4);
        assertThat(trial.events).noneMatch(Event.Retrying.class::isInstance);
    }

    @Test
    void sitesRefuseToWearAKeyOut() {
        Trial trial = trial(
                3, party -> party.isSite() ? new ThresholdLattice(_ -> 2L * wearOfOneSum()) : new ThresholdLattice());
        run(trial).assertAborted(site(1), Abort.Reason.FAILED_CHECK, "as much as it safely can");
    }
}
