package org.veilsum.protocol.enclave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.veilsum.protocol.PartyId.COORDINATOR;
import static org.veilsum.protocol.enclave.Format.BODY_CHUNK;
import static org.veilsum.protocol.testing.Subject.site;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.veilsum.crypto.Malformed;
import org.veilsum.protocol.Event;
import org.veilsum.protocol.Mode;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.masterkey.Wire;
import org.veilsum.protocol.round.Signed;
import org.veilsum.protocol.testing.Tap;
import org.veilsum.protocol.testing.Trial;
import org.veilsum.protocol.testing.Workload;

class EnclaveHybridTest extends EnclaveConformance {

    EnclaveHybridTest() {
        super(Mode.HYBRID, List.of(1, BODY_CHUNK - SALT - 1, BODY_CHUNK - SALT, BODY_CHUNK - SALT + 1, 3 * BODY_CHUNK));
    }

    @Test
    void oneSpoiledChunkOfOneUploadWithholdsTheWholeSum() {
        assertNothingIsReleased(body -> flipped(body));
    }

    @Test
    void chunksCannotChangePlaces() {
        assertNothingIsReleased(body -> Frames.of(Tap.copy(body).reversed()));
    }

    /** A site knows the body's key, so one that worked with the host could make other chunks with good tags. */
    @Test
    void theEnclavesSignatureCoversTheBodyOfTheSum() {
        Tap lie = Tap.rewrite(
                Messages.result(format(3)),
                (_, result) -> new Signed<>(
                        new Envelope(
                                result.message().bcp(), flipped(result.message().body())),
                        result.signature()));
        assertRefused(trial(true, 1), lie, "not the enclave's answer");
    }

    @Test
    void equalVectorsNeverShareAKeyStream() throws Malformed {
        Wire wire = new Wire();
        Trial trial = new Trial(subject(), 3, 3, true, new Workload(List.of(3, 3), Workload.EXTREME));
        run(trial.tap(COORDINATOR, wire).tap(site(1), wire));
        assertThat(Stream.concat(
                        wire.all(Signed.step(Messages.upload(format(3)))).stream(),
                        wire.all(Messages.result(format(3))).stream()))
                .map(each -> ByteBuffer.wrap(each.message().body().get(0)).getLong())
                .hasSize(8)
                .doesNotHaveDuplicates();
    }

    private void assertNothingIsReleased(UnaryOperator<Frames> change) {
        int length = 2 * BODY_CHUNK - SALT;
        Tap lie = Tap.rewrite(Messages.upload(format(length)).relayed(), (_, uploads) -> {
            uploads.compute(site(2), (_, upload) -> new Envelope(upload.bcp(), change.apply(upload.body())));
            return uploads;
        });
        Wire wire = new Wire();
        Trial trial = new Trial(subject(), 3, 3, true, new Workload(List.of(length), Workload.EXTREME));
        run(trial.tap(COORDINATOR, lie).tap(COORDINATOR, wire));
        assertThat(trial.events).contains(new Event.Excluded(site(2), "the enclave found its upload invalid"));
        assertThat(wire.steps()).doesNotContain("answer");
    }
}
