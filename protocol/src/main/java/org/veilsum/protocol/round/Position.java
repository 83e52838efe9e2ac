package org.veilsum.protocol.round;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import org.veilsum.crypto.Hash;
import org.veilsum.crypto.Malformed;
import org.veilsum.protocol.channel.Reader;
import org.veilsum.protocol.channel.Writer;

/** How far a party has come: the number of the next sum, and a digest of all sums before it. */
public record Position(long index, String digest) {
    public static void write(Writer out, Position position) {
        out.counter(position.index).bytes(HexFormat.of().parseHex(position.digest));
    }

    public static Position read(Reader in) throws Malformed {
        return new Position(in.counter(), HexFormat.of().formatHex(in.bytes(Hash.BYTES)));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Position that && index == that.index && digest.equals(that.digest);
    }

    @Override
    public int hashCode() {
        return digest.hashCode();
    }
}
