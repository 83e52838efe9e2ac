package org.veilsum.app.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.channel.Link;
import org.veilsum.protocol.channel.Packet;

class DeliveryTest extends Rig {
    private void keepInMemory(long bytes) {
        limits = new Limits(QUICK.heartbeat(), QUICK.silence(), bytes, QUICK.spool());
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 64 * MIB})
    void carriesFramesOfEveryLengthInOrder(long memory) throws Exception {
        keepInMemory(memory);
        CoordinatorLink hub = hub();
        SpokeLink spoke = join(hub, A, at(hub));
        List<Packet> packets = List.of(
                packet(1),
                packet(1, 0, 1, 0),
                packet(1, Pipe.PIECE - 1, Pipe.PIECE, Pipe.PIECE + 1),
                packet(1, 3, Frames.MAX_BYTES, 0, 5),
                packet(1, new int[Limits.FRAMES]));
        packets.forEach(packet -> hub.send(A, packet));
        for (Packet packet : packets) {
            spoke.send(HUB, assertArrives(spoke, HUB, packet));
        }
        for (Packet packet : packets) {
            assertArrives(hub, A, packet);
        }
        long content = packets.stream().mapToLong(each -> each.frames().bytes()).sum();
        Traffic traffic = hub.traffic().get(A);
        assertThat(traffic.connected()).isTrue();
        assertThat(List.of(traffic.sent(), traffic.received()))
                .allSatisfy(bytes -> assertThat(bytes).isBetween(content, content + 5L * Limits.FRAMES));
    }

    @Test
    @Tag("full")
    void carriesAnUpdateOf600Megabytes() throws Exception {
        CoordinatorLink hub = hub();
        join(hub, A, at(hub)).send(HUB, mebibytes(1, 600));
        assertArrives(hub, A, mebibytes(1, 600));
    }

    @Test
    void theSpoolIsPrivateAndIsEmptiedByTheNextExchangeAndOnClose() throws Exception {
        keepInMemory(0);
        CoordinatorLink hub = hub();
        SpokeLink spoke = join(hub, A, at(hub));
        spoke.send(HUB, packet(1, MIB));
        Packet first = assertArrives(hub, A, packet(1, MIB));
        assertThat(hub.spool.bytesHeld()).isGreaterThanOrEqualTo(MIB);
        assertThat(Files.getPosixFilePermissions(folder.resolve("spool")))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));
        assertThat(folder.resolve("spool")).as("what a kill would leave").isEmptyDirectory();

        hub.send(A, packet(2, MIB));
        assertThat(hub.spool.bytesHeld()).isZero();
        assertThatThrownBy(() -> first.frames().get(0)).isInstanceOf(UncheckedIOException.class);
        assertArrives(spoke, HUB, packet(2, MIB));
        hub.send(A, packet(3));
        assertArrives(spoke, HUB, packet(3));
        assertThat(spoke.spool.bytesHeld()).isZero();

        spoke.send(HUB, packet(3, MIB));
        spoke.send(HUB, packet(3, MIB));
        assertArrives(hub, A, packet(3, MIB));
        hub.close();
        assertThat(hub.spool.bytesHeld()).isZero();
    }

    @Test
    void aRelayedMessageOutlivesItsExchangeUntilItHasLeft() throws Exception {
        keepInMemory(0);
        CoordinatorLink hub = hub();
        Relay line = relayTo(hub);
        SpokeLink a = join(hub, A, at(hub));
        SpokeLink b = join(hub, B, line.address());
        hub.send(A, packet(1));
        a.send(HUB, mebibytes(1, 12));
        line.freeze(true);
        hub.send(B, assertArrives(hub, A, mebibytes(1, 12)));
        hub.send(A, packet(2));
        line.freeze(false);
        assertArrives(b, HUB, mebibytes(1, 12));
        eventually(() -> hub.spool.bytesHeld() == 0);
    }

    @Test
    void aStalledPeerHoldsUpNobodyAndIsNotBufferedFor() throws Exception {
        CoordinatorLink hub = hub();
        Relay line = relayTo(hub);
        SpokeLink stalled = join(hub, A, line.address());
        SpokeLink healthy = join(hub, B, at(hub));
        Packet packet = mebibytes(1, 24);
        AtomicInteger fetched = new AtomicInteger();
        line.freeze(true);
        hub.send(A, new Packet(1, "step", Frames.view(24, _ -> MIB, i -> {
            fetched.incrementAndGet();
            return packet.frames().get(i);
        })));
        hub.send(B, packet);
        assertArrives(healthy, HUB, packet);
        assertThat(fetched).hasValueLessThanOrEqualTo(Transport.WINDOW / MIB + 1);
        line.freeze(false);
        assertArrives(stalled, HUB, packet);
    }

    @Test
    void aSpokeSendsNoFasterThanTheLineTakes() throws Exception {
        CoordinatorLink hub = hub();
        Relay line = relayTo(hub);
        SpokeLink spoke = join(hub, A, line.address());
        line.freeze(true);
        spoke.send(HUB, mebibytes(1, 12));
        assertThat(hub.receive(300)).isEmpty();
        assertThat(spoke.traffic().get(HUB).sent()).isLessThan(Transport.WINDOW + MIB);
        line.freeze(false);
        assertArrives(hub, A, mebibytes(1, 12));
    }

    @Test
    void closingFlushesWhatWasSent() throws Exception {
        CoordinatorLink hub = hub();
        SpokeLink a = join(hub, A, at(hub));
        SpokeLink b = join(hub, B, at(hub));
        a.send(HUB, mebibytes(1, 8));
        a.close();
        assertArrives(hub, A, mebibytes(1, 8));
        assertThat(next(hub)).isEqualTo(new Link.Left(A));
        assertThat(hub.traffic().get(A).connected()).isFalse();
        assertThat(hub.traffic().get(A).received()).isGreaterThan(8 * MIB);

        hub.send(B, mebibytes(1, 8));
        hub.close();
        assertArrives(b, HUB, mebibytes(1, 8));
        assertThat(next(b)).isEqualTo(new Link.Left(HUB));
    }

    @Test
    void closingFromAnotherThreadStopsTheParty() {
        SpokeLink spoke = dial(A, opened(new Relay()).address());
        CompletableFuture<Void> closing = CompletableFuture.runAsync(spoke::close);
        assertThatThrownBy(() -> spoke.receive(Long.MAX_VALUE))
                .isInstanceOfSatisfying(
                        Abort.class, abort -> assertThat(abort.reason()).isEqualTo(Abort.Reason.STOPPED));
        closing.join();
    }
}
