package org.veilsum.app.link;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.io.TempDir;
import org.veilsum.protocol.Mode;
import org.veilsum.protocol.channel.Network;
import org.veilsum.protocol.plain.Plain;
import org.veilsum.protocol.testing.Conformance;
import org.veilsum.protocol.testing.Subject;

class ConformanceOverGrpcTest {
    static final Subject PLAIN = new Subject(Mode.AUTO, Set.of(), _ -> _ -> new Plain(), List.of(1, 262_145));

    /** Spools all but the shortest messages, so that a protocol that keeps one past its exchange fails here. */
    private static final Limits NO_MEMORY =
            new Limits(Limits.DEFAULT.heartbeat(), Limits.DEFAULT.silence(), 0, Limits.DEFAULT.spool());

    abstract static class OverGrpc extends Conformance {
        @TempDir
        Path spool;

        @Override
        protected Network network() {
            return new Loopback(spool, NO_MEMORY, Optional.empty());
        }
    }

    @Nested
    class InTheClear extends OverGrpc {
        @Override
        protected Subject subject() {
            return PLAIN;
        }
    }
}
