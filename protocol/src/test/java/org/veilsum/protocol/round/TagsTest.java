package org.veilsum.protocol.round;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsum.crypto.Prg;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Mode;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.plain.Plain;
import org.veilsum.protocol.testing.Subject;
import org.veilsum.protocol.testing.Tap;
import org.veilsum.protocol.testing.Trial;
import org.veilsum.protocol.testing.Workload;

class TagsTest {
    private static final String RELAYED = "tags of all";

    private static Trial trial() {
        Subject plain = new Subject(Mode.AUTO, Set.of(), _ -> _ -> new Plain(), List.of());
        return new Trial(plain, 4, 3, true, new Workload(List.of(3), Workload.RANDOM));
    }

    private static Tap flipLastByteOf(String step) {
        return (_, packet) -> {
            if (!packet.step().equals(step)) {
                return packet;
            }
            List<byte[]> frames = Tap.copy(packet.frames());
            frames.getFirst()[frames.getFirst().length - 1] ^= 1;
            return Tap.with(packet, Frames.of(frames));
        };
    }

    @ParameterizedTest
    @ValueSource(strings = {RELAYED, "endorsement of all"})
    void eitherTheTagOrTheSignatureIsEnough(String spoiled) {
        Trial trial = trial().tap(PartyId.COORDINATOR, flipLastByteOf(spoiled)).inProcess();
        assertThat(trial.failures).isEmpty();
        assertThat(trial.agreedResult()).hasSize(1);
    }

    @Test
    void withNeitherASiteRefuses() {
        Trial trial = trial().tap(PartyId.COORDINATOR, flipLastByteOf(RELAYED))
                .tap(PartyId.COORDINATOR, flipLastByteOf("endorsement of all"))
                .inProcess();
        trial.assertAborted(Subject.site(1), Abort.Reason.FAILED_CHECK, "did not sign the manifest");
    }

    @Test
    void aSitesOwnTagCannotBeHandedBackAsItsPeers() {
        PartyId other = Subject.site(2);
        Peers peers = new Peers(Subject.site(1), Map.of(other, Prg.freshSeed()));
        byte[] digest = Prg.freshSeed();
        assertThat(peers.tagFrom(other, digest)).isNotEqualTo(peers.tagFor(other, digest));
    }
}
