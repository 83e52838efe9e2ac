package org.veilsum.protocol.run;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import org.veilsum.crypto.Hash;
import org.veilsum.crypto.Malformed;
import org.veilsum.protocol.Request;
import org.veilsum.protocol.channel.Reader;
import org.veilsum.protocol.channel.Step;
import org.veilsum.protocol.channel.Writer;
import org.veilsum.protocol.round.Epoch;
import org.veilsum.protocol.round.Position;
import org.veilsum.protocol.round.Task;

/**
 * A party's answer to the roll call.
 *
 * @param epoch the context of the keys that it holds, if it holds any
 * @param standing absent for the helper and the enclave, which run no program
 */
record Ready(Optional<byte[]> epoch, Optional<Standing> standing) {
    static final Step<Ready> STEP = new Step<>(
            "ready",
            (out, ready) -> out.optional(ready.epoch, Writer::bytes).optional(ready.standing, Standing::write),
            in -> new Ready(in.optional(from -> from.bytes(Hash.BYTES)), in.optional(Standing::read)));

    /** Where a site's program is, and the sum that it wants next: none when it has returned. */
    record Standing(Position position, Optional<Request> next) {
        private static void write(Writer out, Standing standing) {
            Position.write(out, standing.position);
            out.optional(standing.next, Task::writeRequest);
        }

        private static Standing read(Reader in) throws Malformed {
            return new Standing(Position.read(in), in.optional(Task::readRequest));
        }

        /** The same for equal standings, and for no others. */
        ByteBuffer key() {
            Writer out = new Writer();
            write(out, this);
            return ByteBuffer.wrap(out.done().get(0));
        }
    }

    boolean holdsKeysOf(Epoch current) {
        return epoch.filter(held -> Arrays.equals(held, current.context().digest()))
                .isPresent();
    }
}
