package org.veilsum.app.link;

import io.grpc.netty.shaded.io.netty.channel.Channel;
import io.grpc.netty.shaded.io.netty.channel.ChannelHandlerContext;
import io.grpc.netty.shaded.io.netty.channel.ChannelInboundHandlerAdapter;
import io.grpc.netty.shaded.io.netty.channel.ServerChannel;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioServerSocketChannel;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The coordinator's sockets, which gRPC neither counts nor lets a server close. When too many wait to be admitted the
 * oldest is dropped, so that idle connections cannot keep a site out.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for a socket to close.
final class Callers extends ChannelInboundHandlerAdapter {
    /** Long enough for the reason to reach a peer that is reading. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    private record Route(
            @Nullable SocketAddress local, @Nullable SocketAddress remote) {}

    private final Duration handshake;
    private final Map<Route, Channel> unused = new HashMap<>();
    private final SequencedSet<Channel> waiting = new LinkedHashSet<>();

    Callers(Duration handshake) {
        this.handshake = handshake;
    }

    ServerChannel newListener() {
        ServerChannel listener = new NioServerSocketChannel();
        listener.pipeline().addLast(this);
        return listener;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object accepted) {
        Channel socket = (Channel) accepted;
        Route route = new Route(socket.localAddress(), socket.remoteAddress());
        Optional<Channel> oldest = add(route, socket);
        context.fireChannelRead(socket);
        oldest.ifPresent(Channel::close);
        var timer = context.executor().schedule(() -> expire(socket), handshake.toMillis(), TimeUnit.MILLISECONDS);
        socket.closeFuture().addListener(_ -> {
            timer.cancel(false);
            forget(route, socket);
        });
    }

    private synchronized Optional<Channel> add(Route route, Channel socket) {
        unused.put(route, socket);
        waiting.add(socket);
        return waiting.size() > Limits.CALLERS ? Optional.of(waiting.removeFirst()) : Optional.empty();
    }

    private synchronized void forget(Route route, Channel socket) {
        unused.remove(route, socket);
        waiting.remove(socket);
    }

    private void expire(Channel socket) {
        if (stopWaiting(socket)) {
            socket.close();
        }
    }

    /** The socket that a call came by, unless it has carried a call before. */
    synchronized Optional<Channel> claim(@Nullable SocketAddress local, @Nullable SocketAddress remote) {
        return Optional.ofNullable(unused.remove(new Route(local, remote)));
    }

    synchronized boolean stopWaiting(Channel socket) {
        return waiting.remove(socket);
    }

    /** Closes the socket beneath gRPC, which would wait for a stalled peer to take what is queued. */
    static void dismiss(Channel socket) {
        socket.eventLoop()
                .schedule(() -> socket.unsafe().close(socket.newPromise()), GRACE.toMillis(), TimeUnit.MILLISECONDS);
    }
}
