package org.veilsum.protocol.lattice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.veilsum.protocol.PartyId.COORDINATOR;
import static org.veilsum.protocol.testing.Subject.site;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsum.crypto.mask.Mask;
import org.veilsum.protocol.Mode;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.channel.Packet;
import org.veilsum.protocol.testing.Subject;
import org.veilsum.protocol.testing.Tap;
import org.veilsum.protocol.testing.Trial;
import org.veilsum.protocol.testing.Workload;

class HybridModeTest extends LatticeConformance {
    private static final String QUESTION = "decryption request";

    /** In a question's frames, the five c0 follow the head, and the noise shares follow them. */
    private static final int FIRST_SHARE = 6;

    @Override
    protected Subject subject() {
        List<Integer> lengths = List.of(1, 2047, 2048, 2049, Mask.CHUNK - 1, Mask.CHUNK, Mask.CHUNK + 1);
        return new Subject(Mode.HYBRID, Set.of(), _ -> _ -> new ThresholdLattice(), lengths);
    }

    @Override
    protected int faultSeeds() {
        return 1000;
    }

    @Override
    int wearOfOneSum() {
        return Mask.KEY_LENGTH;
    }

    @Test
    void sitesRefuseOneSitesCiphertextPassedOffAsTheSum() {
        Tap lie = changeFrames(
                QUESTION, frames -> frames.subList(2, FIRST_SHARE).forEach(c0 -> Arrays.fill(c0, (byte) 0)));
        assertNothingDecrypted(trial(true, 1).tap(COORDINATOR, lie), "is not the one that it signed");
    }

    @Test
    void sitesRefuseAConstantThatWouldReturnTheKey() {
        Tap lie = changeFrames(
                QUESTION, frames -> frames.subList(1, FIRST_SHARE).forEach(c0 -> Arrays.fill(c0, (byte) 1)));
        assertNothingDecrypted(trial(true, 1).tap(COORDINATOR, lie), "is not the one that it signed");
    }

    @Test
    void noiseSharesOfAnEarlierSumAreOfNoUse() {
        Map<PartyId, List<byte[]>> first = new TreeMap<>();
        Trial trial = trial(true, 2).tap(COORDINATOR, (to, packet) -> {
            if (!packet.step().equals(QUESTION)) {
                return packet;
            }
            List<byte[]> frames = Tap.copy(packet.frames());
            List<byte[]> earlier = first.computeIfAbsent(to, _ -> frames);
            IntStream.range(FIRST_SHARE, frames.size()).forEach(i -> frames.set(i, earlier.get(i)));
            return Tap.with(packet, Frames.of(frames));
        });
        AtomicInteger answers = new AtomicInteger();
        trial.tap(site(1), changeFrames(ANSWER, _ -> answers.incrementAndGet()));
        assertThat(run(trial).workload.everWrong()).isFalse();
        assertThat(answers).hasValue(1);
    }

    @Test
    void aSiteAnswersOnceForOneDealingOfNoise() {
        AtomicReference<Packet> question = new AtomicReference<>();
        AtomicInteger answers = new AtomicInteger();
        Trial trial = trial(true, 1)
                .tap(COORDINATOR, (to, packet) -> {
                    if (to.equals(site(1)) && packet.step().equals(QUESTION)) {
                        question.set(packet);
                    }
                    return to.equals(site(1)) && packet.step().equals("result") ? question.get() : packet;
                })
                .tap(site(1), changeFrames(ANSWER, _ -> answers.incrementAndGet()));
        assertThat(run(trial).agreedResult()).containsExactly(ALL_FIVE);
        assertThat(answers).hasValue(1);
    }

    @Test
    void onlyTheThresholdsNumberOfSitesDecrypt() {
        Trial trial = trial(true, 1);
        AtomicInteger answers = countAnswers(trial);
        assertThat(run(trial).agreedResult()).containsExactly(ALL_FIVE);
        assertThat(answers).hasValue(3);
    }

    @ParameterizedTest
    @ValueSource(ints = {17, 32})
    void manySitesSumExtremeValuesInTheDefaultMode(int threshold) {
        Subject auto = new Subject(Mode.AUTO, Set.of(), subject().cast(), List.of());
        Trial trial = run(new Trial(auto, 32, threshold, true, new Workload(List.of(9), Workload.EXTREME)));
        assertThat(trial.agreedResult()).containsExactly(PartyId.names(Subject.sites(32)));
    }
}
