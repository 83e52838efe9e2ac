package org.veilsum.app.audit;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import org.veilsum.app.store.Document;
import org.veilsum.crypto.Hash;
import org.veilsum.crypto.Malformed;
import org.veilsum.crypto.VerifyingKey;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Identity;
import org.veilsum.protocol.PublicIdentity;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The log's format: one JSON object a line, which holds the hash of the line before and ends in a signature. */
final class Lines {
    static final String FILE = "audit.log";

    /** The field by which a line hands the log to another key. The first line names its own. */
    static final String KEY = "key";

    private static final String SIGNATURE = ",\"signature\":\"";
    private static final String END = "\"}\n";
    private static final int TAIL = SIGNATURE.length() + 2 * VerifyingKey.SIGNATURE_BYTES + END.length();
    private static final int MAX_BYTES = 1 << 20;

    private Lines() {}

    static byte[] write(Head before, String event, ObjectNode details, Identity signer) {
        ObjectNode entry = details.objectNode()
                .put("version", Document.VERSION)
                .put("entry", before.entries() + 1)
                .put("time", Instant.now().truncatedTo(ChronoUnit.MILLIS).toString())
                .put("event", event);
        String json = entry.setAll(details).put("previous", before.hash()).toString();
        byte[] body = json.substring(0, json.length() - 1).getBytes(StandardCharsets.UTF_8);
        String tail = SIGNATURE + HexFormat.of().formatHex(signer.sign(digest(body))) + END;
        return ByteBuffer.allocate(body.length + TAIL)
                .put(body)
                .put(tail.getBytes(StandardCharsets.UTF_8))
                .array();
    }

    /** The next line with its line break. There is none at the end, nor where a kill cut the last one short. */
    static Optional<byte[]> next(InputStream in) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = in.read(); next >= 0; next = in.read()) {
            line.write(next);
            if (next == '\n' || line.size() > MAX_BYTES) {
                return Optional.of(line.toByteArray());
            }
        }
        return Optional.empty();
    }

    /** Checks that the line is signed and follows this head, and returns the head after it. */
    static Head follow(Path log, Head before, byte[] line) throws Abort {
        String place = log + ", line " + (before.entries() + 1);
        try {
            JsonNode entry = JsonMapper.shared().readTree(line);
            if (entry.path("version").asLong(0) > Document.VERSION) {
                Document.checkVersion(log, entry.path("version").asLong());
            }
            PublicIdentity key = entry.has(KEY)
                    ? PublicIdentity.decode(
                            Base64.getDecoder().decode(entry.path(KEY).asString()))
                    : before.key();
            byte[] signature = HexFormat.of().parseHex(entry.path("signature").asString());
            Abort.check(
                    line.length > TAIL
                            && (before.entries() == 0 ? key : before.key())
                                    .verifies(digest(Arrays.copyOf(line, line.length - TAIL)), signature),
                    place + " was altered: its signature does not hold");
            Abort.check(
                    entry.path("previous").asString().equals(before.hash()),
                    place + " does not follow the line before it: lines were removed, added or moved");
            return after(before, line, key);
        } catch (JacksonException | Malformed | IllegalArgumentException e) {
            throw new Abort(Abort.Reason.FAILED_CHECK, place + " was altered: it is not an entry");
        }
    }

    static Head after(Head before, byte[] line, PublicIdentity key) {
        String hash = HexFormat.of().formatHex(Hash.of("audit line").add(line).done());
        return new Head(before.party(), before.entries() + 1, before.bytes() + line.length, hash, key);
    }

    private static byte[] digest(byte[] body) {
        return Hash.of("audit entry").add(body).done();
    }
}
