package org.veilsum.app.link;

import io.grpc.Attributes;
import io.grpc.Grpc;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.netty.shaded.io.netty.channel.Channel;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.UnresolvedAddressException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.veilsum.protocol.PartyId;

/** The coordinator's link: it listens, and keeps one connection for each party that the gate admits. */
public final class CoordinatorLink extends NetworkLink {
    private final Callers callers;
    private final Server server;

    private CoordinatorLink(Address bind, Settings settings) {
        super(settings);
        callers = new Callers(settings.limits().silence());
        server = NettyServerBuilder.forAddress(new InetSocketAddress(bind.host(), bind.port()))
                .channelFactory(callers::newListener)
                .bossEventLoopGroup(Transport.LOOPS)
                .workerEventLoopGroup(Transport.LOOPS)
                .sslContext(Transport.serverTls(settings.credentials(), this::strangerTurnedAway))
                .directExecutor()
                .decompressorRegistry(Transport.UNCOMPRESSED)
                .flowControlWindow(Transport.WINDOW)
                .maxInboundMessageSize(Pipe.PIECE)
                .maxConcurrentCallsPerConnection(1)
                .addService(ServerServiceDefinition.builder(Objects.requireNonNull(Transport.METHOD.getServiceName()))
                        .addMethod(Transport.METHOD, (call, _) -> answer(call))
                        .build())
                .build();
    }

    /** Listens on a local address, which need not be the name in the certificate. Port 0 takes any free port. */
    public static CoordinatorLink listen(Address bind, Settings settings) throws IOException {
        CoordinatorLink link = new CoordinatorLink(bind, settings);
        try {
            link.server.start();
        } catch (IOException e) {
            Throwable cause = Reasons.root(e);
            String why = cause instanceof UnresolvedAddressException ? "the name is not known" : Reasons.of(cause);
            throw new IOException("cannot listen on " + bind + ": " + why, e);
        }
        link.startReviews();
        return link;
    }

    public int port() {
        return server.getPort();
    }

    private ServerCall.Listener<ByteBuffer> answer(ServerCall<ByteBuffer, ByteBuffer> call) {
        Attributes about = call.getAttributes();
        Optional<Channel> socket =
                callers.claim(about.get(Grpc.TRANSPORT_ATTR_LOCAL_ADDR), about.get(Grpc.TRANSPORT_ATTR_REMOTE_ADDR));
        if (socket.isEmpty()) {
            call.close(Status.PERMISSION_DENIED.withDescription("a connection carries one call"), new Metadata());
            return new ServerCall.Listener<>() {};
        }
        ServerPipe pipe = new ServerPipe(call, settings.limits());
        ServerCall.Listener<ByteBuffer> listener = pipe.open();
        start("link-read", () -> attend(pipe, socket.get()));
        return listener;
    }

    private void attend(Pipe pipe, Channel socket) {
        String caller = ((InetSocketAddress) socket.remoteAddress()).getHostString();
        try {
            Connection connection = new Connection(pipe, settings);
            if (connection.peer.equals(PartyId.COORDINATOR)) {
                throw new Refusal("the coordinator's certificate cannot be used to connect to it");
            }
            caller = connection.peer + " at " + caller;
            inbox.requireRoom(connection.peer);
            Wire.writeHello(pipe, settings.greeting());
            if (Wire.readKind(pipe) != Wire.HEARTBEAT) {
                throw new Refusal("a message came before the handshake was over");
            }
            callers.stopWaiting(socket);
            serve(connection);
        } catch (IOException e) {
            tell(new Notice.TurnedAway(caller, Reasons.of(e), Optional.empty()));
            pipe.shut(e);
        } finally {
            Callers.dismiss(socket);
        }
    }

    private void strangerTurnedAway(String fault) {
        String subject = "its certificate ";
        tell(new Notice.TurnedAway("a caller", subject + fault, Optional.of(subject + Trust.kind(fault))));
    }

    @Override
    void stop() {
        try {
            // The port is free again once this returns.
            server.shutdownNow().awaitTermination(1, TimeUnit.SECONDS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
