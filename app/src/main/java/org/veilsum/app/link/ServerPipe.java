package org.veilsum.app.link;

import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.Status;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.cert.X509Certificate;

/** The coordinator's end of a call. The status that ends it tells the spoke why. */
final class ServerPipe extends Pipe {
    private final ServerCall<ByteBuffer, ByteBuffer> call;

    ServerPipe(ServerCall<ByteBuffer, ByteBuffer> call, Limits limits) {
        super(limits);
        this.call = call;
    }

    ServerCall.Listener<ByteBuffer> open() {
        call.setOnReadyThreshold(WRITE_AHEAD);
        call.sendHeaders(new Metadata());
        call.request(READ_AHEAD);
        return new ServerCall.Listener<>() {
            @Override
            public void onMessage(ByteBuffer piece) {
                onPiece(piece);
            }

            @Override
            public void onReady() {
                onWritable();
            }

            @Override
            public void onHalfClose() {
                onCancel();
            }

            @Override
            public void onCancel() {
                onEnd(new IOException(Reasons.LOST));
            }

            @Override
            public void onComplete() {
                onCancel();
            }
        };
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
        Status status = why instanceof Refusal ? Status.PERMISSION_DENIED : Status.ABORTED;
        call.close(status.withDescription(Reasons.of(why)), new Metadata());
    }
}
