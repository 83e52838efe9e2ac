package org.veilsum.app.store;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.veilsum.learning.BadInput;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A small JSON file that names its kind and version. Whatever is wrong with one is a {@link BadInput}. */
public final class Document {
    public static final int VERSION = 1;
    private static final int MAX_MEBIBYTES = 4;

    private final Path file;
    private final JsonNode node;

    private Document(Path file, JsonNode node) {
        this.file = file;
        this.node = node;
    }

    /** Starts a document. Binary values are written in Base64. */
    public static ObjectNode create(String kind) {
        return JsonMapper.shared().createObjectNode().put("veilsum", kind).put("version", VERSION);
    }

    public static byte[] encode(ObjectNode document) {
        return (document.toPrettyString() + "\n").getBytes(StandardCharsets.UTF_8);
    }

    public static Document read(Path file, String kind) throws IOException {
        JsonNode root;
        try {
            root = JsonMapper.shared().readTree(DurableFile.read(file, MAX_MEBIBYTES));
        } catch (JacksonException e) {
            // The parser's own message quotes the file, which may hold keys.
            throw new BadInput(file + " is damaged, or is not a Veilsum " + kind + " file");
        }
        if (!root.path("veilsum").asString("").equals(kind)) {
            throw new BadInput(file + " is not a Veilsum " + kind + " file");
        }
        checkVersion(file, root.path("version").asLong(0));
        return new Document(file, root);
    }

    /** The one rule for every format that a party stores. */
    public static void checkVersion(Path file, long version) {
        if (version > VERSION) {
            throw new BadInput(file + " has format version " + version + ", and this Veilsum reads version " + VERSION
                    + ". Upgrade Veilsum.");
        }
        if (version != VERSION) {
            throw new BadInput(file + " is damaged: it has no valid version");
        }
    }

    public String text(String key) {
        if (!node.path(key).isString()) {
            throw damaged(key);
        }
        return node.path(key).stringValue();
    }

    public byte[] bytes(String key) {
        return value(key, bytes -> bytes);
    }

    /** Turns bytes into a value, or throws anything at all. */
    @FunctionalInterface
    public interface Decoder<T> {
        T decode(byte[] bytes) throws Exception;
    }

    public <T> T value(String key, Decoder<T> decoder) {
        try {
            return decoder.decode(Base64.getDecoder().decode(text(key)));
        } catch (Exception e) {
            throw damaged(key);
        }
    }

    public List<Document> list(String key) {
        return node.path(key)
                .valueStream()
                .map(item -> new Document(file, item))
                .toList();
    }

    public JsonNode node() {
        return node;
    }

    public BadInput damaged(String key) {
        return new BadInput(file + " is damaged: its '" + key + "' is missing or not valid");
    }
}
