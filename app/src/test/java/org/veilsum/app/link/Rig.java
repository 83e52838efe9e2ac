package org.veilsum.app.link;

import static org.assertj.core.api.Assertions.assertThat;

import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioSocketChannel;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContext;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.channel.Link;
import org.veilsum.protocol.channel.Packet;

/** Opens links on loopback for a test, and closes them after it. */
abstract class Rig {
    static final PartyId HUB = PartyId.COORDINATOR;
    static final PartyId A = PartyId.site("a");
    static final PartyId B = PartyId.site("b");
    static final int MIB = 1 << 20;
    static final Duration PATIENCE = Duration.ofSeconds(40);

    /** Reconnects quickly, but takes nobody for dead on a busy machine. */
    static final Limits QUICK = Limits.DEFAULT.withTiming(Duration.ofMillis(200), PATIENCE);

    @TempDir
    Path folder;

    final List<Notice> atHub = new CopyOnWriteArrayList<>();
    final List<Notice> atSpokes = new CopyOnWriteArrayList<>();

    /** These hold for the links that are opened after they are set. */
    Limits limits = QUICK;

    Gate gate = Issuer.STUDY.gate();
    byte[] greeting = {};

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    <T extends AutoCloseable> T opened(T resource) {
        opened.push(resource);
        return resource;
    }

    @AfterEach
    void closeAll() throws Exception {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }

    Settings settings(Credentials own, List<Notice> notices) {
        return new Settings(own, greeting, gate, folder.resolve("spool"), notices::add, limits);
    }

    CoordinatorLink hub() throws IOException {
        return hub(Issuer.STUDY.of(HUB), 0);
    }

    CoordinatorLink hub(Credentials own, int port) throws IOException {
        return opened(CoordinatorLink.listen(new Address("127.0.0.1", port), settings(own, atHub)));
    }

    static Address at(CoordinatorLink hub) {
        return new Address("127.0.0.1", hub.port());
    }

    Relay relayTo(CoordinatorLink hub) {
        Relay relay = opened(new Relay());
        relay.leadTo(hub.port());
        return relay;
    }

    SpokeLink dial(Credentials own, Address address, Optional<Proxy> proxy) {
        return opened(SpokeLink.dial(address, proxy, settings(own, atSpokes)));
    }

    SpokeLink dial(PartyId party, Address address) {
        return dial(Issuer.STUDY.of(party), address, Optional.empty());
    }

    /** A spoke that both ends know to be connected. */
    SpokeLink join(CoordinatorLink hub, PartyId party, Address address) throws Abort {
        SpokeLink spoke = dial(party, address);
        assertJoined(hub, party, spoke);
        return spoke;
    }

    static void assertJoined(CoordinatorLink hub, PartyId party, SpokeLink spoke) throws Abort {
        assertThat(next(spoke)).isEqualTo(new Link.Joined(HUB));
        assertThat(next(hub)).isEqualTo(new Link.Joined(party));
    }

    /** A call on which the test writes the bytes itself. */
    ClientPipe call(CoordinatorLink hub, SslContext tls) {
        ClientPipe pipe = new ClientPipe(
                NettyChannelBuilder.forAddress("127.0.0.1", hub.port())
                        .channelType(NioSocketChannel.class)
                        .eventLoopGroup(Transport.LOOPS)
                        .proxyDetector(_ -> null)
                        .flowControlWindow(Transport.WINDOW)
                        .disableRetry()
                        .sslContext(tls)
                        .build(),
                QUICK);
        pipe.open(status -> Reasons.atSpoke(status, at(hub), Optional.empty()));
        opened(() -> pipe.shut(new IOException("the test is over")));
        return pipe;
    }

    ClientPipe call(CoordinatorLink hub, PartyId party) {
        return call(hub, Transport.clientTls(Issuer.STUDY.of(party), _ -> {}));
    }

    /** Such a call, past its handshake. */
    ClientPipe admittedCall(CoordinatorLink hub, PartyId party) throws IOException, Abort {
        ClientPipe pipe = call(hub, party);
        Wire.writeHello(pipe, greeting);
        Wire.readHello(pipe);
        Wire.writeHeartbeat(pipe);
        assertThat(next(hub)).isEqualTo(new Link.Joined(party));
        return pipe;
    }

    static Link.Signal next(Link link) throws Abort {
        return link.receive(PATIENCE.toMillis()).orElseThrow();
    }

    static Packet packet(long exchange, int... lengths) {
        Random random = new Random(exchange);
        List<byte[]> frames = new ArrayList<>();
        for (int length : lengths) {
            frames.add(new byte[length]);
            random.nextBytes(frames.getLast());
        }
        return new Packet(exchange, "step", Frames.of(frames));
    }

    /** Takes no more memory than one frame. */
    static Packet mebibytes(long exchange, int count) {
        byte[] frame = packet(exchange, MIB).frames().get(0);
        return new Packet(exchange, "step", Frames.view(count, _ -> MIB, _ -> frame));
    }

    static Packet assertArrives(Link link, PartyId from, Packet sent) throws Abort {
        Link.Signal signal = next(link);
        assertThat(signal).isInstanceOf(Link.Arrived.class);
        assertThat(((Link.Arrived) signal).peer()).isEqualTo(from);
        Packet got = ((Link.Arrived) signal).packet();
        assertThat(List.of(got.exchange(), got.step(), got.frames().count()))
                .isEqualTo(List.of(sent.exchange(), sent.step(), sent.frames().count()));
        for (int i = 0; i < sent.frames().count(); i++) {
            assertThat(Arrays.mismatch(got.frames().get(i), sent.frames().get(i)))
                    .as("the first wrong byte of frame %d", i)
                    .isEqualTo(-1);
        }
        return got;
    }

    static void assertTalk(CoordinatorLink hub, PartyId party, SpokeLink spoke) throws Abort {
        hub.send(party, packet(99, 7));
        assertArrives(spoke, HUB, packet(99, 7));
        spoke.send(HUB, packet(99, 8));
        assertArrives(hub, party, packet(99, 8));
    }

    static Notice awaitNotice(List<Notice> notices, String words) {
        await(() -> notices.toString().contains(words));
        assertThat(notices.toString()).contains(words);
        return notices.stream()
                .filter(notice -> notice.toString().contains(words))
                .findFirst()
                .orElseThrow();
    }

    static void eventually(BooleanSupplier condition) {
        assertThat(await(condition)).isTrue();
    }

    private static boolean await(BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - start > PATIENCE.toNanos()) {
                return false;
            }
            LockSupport.parkNanos(5_000_000);
        }
        return true;
    }
}
