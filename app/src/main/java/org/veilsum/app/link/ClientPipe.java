package org.veilsum.app.link;

import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.Status;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.cert.X509Certificate;
import java.util.function.Function;

/** A spoke's end of a call, on a channel of its own. */
final class ClientPipe extends Pipe {
    private final ManagedChannel channel;
    private final ClientCall<ByteBuffer, ByteBuffer> call;

    ClientPipe(ManagedChannel channel, Limits limits) {
        super(limits);
        this.channel = channel;
        call = channel.newCall(Transport.METHOD, CallOptions.DEFAULT.withOnReadyThreshold(WRITE_AHEAD));
    }

    void open(Function<Status, IOException> explain) {
        call.start(
                new ClientCall.Listener<>() {
                    @Override
                    public void onMessage(ByteBuffer piece) {
                        onPiece(piece);
                    }

                    @Override
                    public void onReady() {
                        onWritable();
                    }

                    @Override
                    public void onClose(Status status, Metadata trailers) {
                        onEnd(explain.apply(status));
                    }
                },
                new Metadata());
        call.request(READ_AHEAD);
    }

    @Override
    X509Certificate peerCertificate() throws IOException {
        return Transport.peerCertificate(call.getAttributes());
    }

    @Override
    void request(int count) {
        call.request(count);
    }

    @Override
    boolean isReady() {
        return call.isReady();
    }

    @Override
    void transmit(ByteBuffer piece) {
        call.sendMessage(piece);
    }

    @Override
    void hangUp(IOException why) {
        channel.shutdownNow();
    }
}
