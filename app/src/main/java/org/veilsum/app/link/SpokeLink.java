package org.veilsum.app.link;

import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioSocketChannel;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContext;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.veilsum.protocol.PartyId;

/** The link of a site, helper or enclave: one outbound connection, which it makes again for as long as it is open. */
public final class SpokeLink extends NetworkLink {
    private static final Duration FIRST_BACK_OFF = Duration.ofMillis(50);

    private final Address coordinator;
    private final Optional<Proxy> proxy;
    private final SslContext tls;

    private volatile @Nullable Pipe current;
    /** What was wrong with the coordinator's certificate in this attempt. TLS itself reports only that it failed. */
    private volatile @Nullable String complaint;

    private SpokeLink(Address coordinator, Optional<Proxy> proxy, Settings settings) {
        super(settings);
        this.coordinator = coordinator;
        this.proxy = proxy;
        tls = Transport.clientTls(settings.credentials(), fault -> complaint = fault);
    }

    /** Returns at once. The coordinator's certificate must name the host as it is given here. */
    public static SpokeLink dial(Address coordinator, Optional<Proxy> proxy, Settings settings) {
        SpokeLink link = new SpokeLink(coordinator, proxy, settings);
        start("link-read", link::keepConnected);
        link.startReviews();
        return link;
    }

    private void keepConnected() {
        long longest = settings.limits().longestBackOff().toNanos();
        long backOff = 0;
        Notice told = null;
        do {
            IOException why;
            try {
                Connection connection = connect();
                long since = System.nanoTime();
                why = serve(connection);
                told = null;
                backOff = System.nanoTime() - since > longest ? 0 : backOff;
            } catch (IOException e) {
                why = e;
                Notice waiting = new Notice.Waiting(Reasons.of(e), e instanceof Refusal);
                if (isOpen() && !waiting.equals(told)) {
                    told = waiting;
                    tell(waiting);
                }
            }
            backOff = why instanceof Refusal ? longest : Math.min(longest, 2 * backOff + FIRST_BACK_OFF.toNanos());
            // At random, so that the sites do not all come back at one instant.
        } while (rest(Duration.ofNanos(ThreadLocalRandom.current().nextLong(backOff / 2, backOff + 1))));
    }

    private Connection connect() throws IOException {
        inbox.requireRoom(PartyId.COORDINATOR);
        complaint = null;
        ClientPipe pipe = new ClientPipe(newChannel(), settings.limits());
        pipe.open(this::explain);
        current = pipe;
        Duration wait = settings.limits().silence();
        var timer = Transport.LOOPS.schedule(
                () -> pipe.onEnd(new IOException(route() + " did not answer in " + Reasons.of(wait))),
                wait.toMillis(),
                TimeUnit.MILLISECONDS);
        try {
            Wire.writeHello(pipe, settings.greeting());
            Connection connection = admit(pipe);
            Wire.writeHeartbeat(pipe);
            return connection;
        } catch (IOException e) {
            pipe.shut(e);
            throw e;
        } finally {
            timer.cancel(false);
        }
    }

    private Connection admit(Pipe pipe) throws IOException {
        try {
            Connection connection = new Connection(pipe, settings);
            if (!connection.peer.equals(PartyId.COORDINATOR)) {
                throw new Refusal(
                        coordinator + " has the certificate of " + connection.peer + ", not the coordinator's");
            }
            return connection;
        } catch (Refusal refusal) {
            try {
                Wire.writeGoodbye(pipe, "it refused this coordinator: " + Reasons.of(refusal));
                pipe.in.read();
            } catch (IOException _) {
                // The coordinator has hung up, which is its answer.
            }
            throw refusal;
        }
    }

    private ManagedChannel newChannel() {
        return NettyChannelBuilder.forTarget(
                        "dns:///" + coordinator.toString().replace("[", "%5B").replace("]", "%5D"))
                .channelType(NioSocketChannel.class)
                .eventLoopGroup(Transport.LOOPS)
                .sslContext(tls)
                // Replaces gRPC's own detector, which would follow system properties.
                .proxyDetector(_ -> proxy.isPresent() ? proxy.get().to(coordinator) : null)
                .directExecutor()
                .disableRetry()
                .disableServiceConfigLookUp()
                .decompressorRegistry(Transport.UNCOMPRESSED)
                .flowControlWindow(Transport.WINDOW)
                .maxInboundMessageSize(Pipe.PIECE)
                .build();
    }

    private IOException explain(Status status) {
        String fault = complaint;
        return fault == null
                ? Reasons.atSpoke(status, coordinator, proxy)
                : new Refusal("the certificate of " + coordinator + " " + fault);
    }

    private String route() {
        return coordinator
                + proxy.map(via -> ", through the proxy " + via + ",").orElse("");
    }

    @Override
    void stop() {
        Pipe pipe = current;
        if (pipe != null) {
            pipe.shut(new IOException("the link was closed"));
        }
    }
}
