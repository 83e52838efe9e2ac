package org.veilsum.app.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.channel.Link;
import org.veilsum.protocol.channel.Packet;

class LimitsTest extends Rig {
    @FunctionalInterface
    interface Offence {
        void commit(Pipe pipe) throws IOException;
    }

    private static Offence announce(int frames, int length) {
        return pipe -> {
            pipe.out.write(Wire.PACKET);
            pipe.out.writeLong(1);
            pipe.out.writeShort(0);
            pipe.out.writeInt(frames);
            for (int i = 0; i < frames; i++) {
                pipe.out.writeInt(length);
            }
        };
    }

    private static Offence repeat(int times, Packet packet) {
        return pipe -> {
            for (int i = 0; i < times; i++) {
                Wire.writePacket(pipe, packet);
            }
        };
    }

    static Stream<Arguments> offences() {
        byte[] heartbeats = new byte[3 * Limits.MESSAGES_A_SECOND];
        Arrays.fill(heartbeats, (byte) Wire.HEARTBEAT);
        return Stream.of(
                arguments("a frame has 2097153 bytes", announce(1, Frames.MAX_BYTES + 1)),
                arguments("a frame has 4294967295 bytes", announce(1, -1)),
                arguments("a message has 65537 frames", announce(Limits.FRAMES + 1, 0)),
                arguments("a message has 4294967295 frames", announce(-1, 0)),
                arguments("a message is longer than 8 GiB", announce(4097, Frames.MAX_BYTES)),
                arguments("8 MiB in the spool", repeat(2, mebibytes(1, 5))),
                arguments("may have 64 messages", repeat(Limits.SPOOLED_MESSAGES + 1, packet(1, 5000))),
                arguments("waiting to be read", repeat(Limits.QUEUED + 2, packet(1))),
                arguments(
                        "a step's name has 300 bytes", repeat(1, new Packet(1, "x".repeat(300), Frames.of(List.of())))),
                arguments("of no known kind", (Offence) pipe -> pipe.out.write(Wire.HELLO)),
                arguments("messages came in a second", (Offence) pipe -> pipe.out.write(heartbeats)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("offences")
    void anOffenderIsCutOffAndToldWhyAndTheOthersGoOn(String words, Offence offence) throws Exception {
        limits = new Limits(QUICK.heartbeat(), QUICK.silence(), 0, 8 * MIB);
        CoordinatorLink hub = hub();
        SpokeLink bystander = join(hub, B, at(hub));
        Pipe pipe = admittedCall(hub, A);
        assertThatThrownBy(() -> {
                    offence.commit(pipe);
                    pipe.out.flush();
                    pipe.in.readAllBytes();
                })
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(words);
        assertThat(pastArrivals(hub)).isEqualTo(new Link.Left(A));
        awaitNotice(atHub, words);
        assertTalk(hub, B, bystander);
        assertThat(hub.spool.bytesHeld()).isZero();
    }

    private static Link.Signal pastArrivals(Link link) throws Exception {
        Link.Signal signal = next(link);
        while (signal instanceof Link.Arrived) {
            signal = next(link);
        }
        return signal;
    }

    @Test
    void anOversizedGrpcMessageEndsOnlyItsCall() throws Exception {
        CoordinatorLink hub = hub();
        admittedCall(hub, A).transmit(ByteBuffer.allocate(Pipe.PIECE + 1));
        assertThat(next(hub)).isEqualTo(new Link.Left(A));
        assertTalk(hub, A, join(hub, A, at(hub)));
    }

    @Test
    void damagedStreamsEndOnlyTheirCalls() throws Exception {
        CoordinatorLink hub = hub();
        SpokeLink bystander = join(hub, B, at(hub));
        Random random = new Random(1);
        for (int i = 0; i < 25; i++) {
            byte[] bytes = ByteBuffer.allocate(200)
                    .put((byte) Wire.PACKET)
                    .putLong(1)
                    .putShort((short) 0)
                    .putInt(2)
                    .putInt(10)
                    .putInt(20)
                    .array();
            bytes[random.nextInt(23)] = (byte) random.nextInt();
            Pipe pipe = admittedCall(hub, A);
            pipe.out.write(bytes);
            pipe.out.flush();
            eventually(() -> hub.traffic().get(A).received() >= pipe.sent.get()
                    || !hub.traffic().get(A).connected());
            pipe.shut(new IOException("no more"));
            assertThat(pastArrivals(hub)).isEqualTo(new Link.Left(A));
        }
        assertTalk(hub, B, bystander);
        assertThat(hub.spool.bytesHeld()).isZero();
    }

    @Test
    void aPeerThatTakesNothingIsCutOffWhenItsQueueIsFull() throws Exception {
        CoordinatorLink hub = hub();
        admittedCall(hub, A);
        hub.send(A, mebibytes(1, 12));
        for (int i = 0; i <= Limits.QUEUED; i++) {
            hub.send(A, packet(1));
        }
        assertThat(next(hub)).isEqualTo(new Link.Left(A));
        awaitNotice(atHub, "waiting to be sent");
    }

    @Test
    void aBusySiteThatIsSentTooMuchComesBackWhenItReadsAgain() throws Exception {
        CoordinatorLink hub = hub();
        SpokeLink spoke = join(hub, A, at(hub));
        while (hub.receive(1).isEmpty()) {
            for (int i = 0; i < 10; i++) {
                hub.send(A, packet(1));
            }
        }
        awaitNotice(atSpokes, "Waiting[why=more than 1024 messages were waiting to be read");
        assertThat(pastArrivals(spoke)).isEqualTo(new Link.Left(HUB));
        assertJoined(hub, A, spoke);
    }

    @Test
    void idleConnectionsCannotKeepASiteOut() throws Exception {
        CoordinatorLink hub = hub();
        SpokeLink before = join(hub, A, at(hub));
        List<Socket> idle = new ArrayList<>();
        while (idle.size() <= Limits.CALLERS) {
            idle.add(opened(new Socket(InetAddress.ofLiteral("127.0.0.1"), hub.port())));
        }
        idle.getFirst().setSoTimeout((int) PATIENCE.toMillis() / 2);
        assertThat(idle.getFirst().getInputStream().readAllBytes()).hasSizeLessThan(8);
        assertTalk(hub, B, join(hub, B, at(hub)));
        assertTalk(hub, A, before);
    }

    @Test
    void aCallerThatSaysNothingIsDropped() throws Exception {
        limits = QUICK.withTiming(QUICK.heartbeat(), Duration.ofMillis(300));
        Socket idle = opened(new Socket(InetAddress.ofLiteral("127.0.0.1"), hub().port()));
        idle.setSoTimeout(5000);
        assertThat(idle.getInputStream().readAllBytes()).hasSizeLessThan(8);
    }

    @Test
    void shortMessagesLeaveNothingBehindInAnOpenExchange() throws Exception {
        CoordinatorLink hub = hub();
        SpokeLink spoke = join(hub, A, at(hub));
        for (Packet packet : List.of(packet(1), packet(1), packet(1, 100), packet(1, 5000))) {
            spoke.send(HUB, packet);
            assertArrives(hub, A, packet);
        }
        assertThat(hub.messagesHeld()).isOne();
    }
}
