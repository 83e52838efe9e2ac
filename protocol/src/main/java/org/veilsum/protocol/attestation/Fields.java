package org.veilsum.protocol.attestation;

import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The fields of an untrusted JSON object. One that is missing or of the wrong kind is an {@link Untrusted}. */
record Fields(JsonNode node, String document) {
    static final JsonMapper JSON = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    static Fields parse(byte[] json, String document) throws Untrusted {
        if (json.length > Evidence.MAX_BYTES) {
            throw Untrusted.malformed(document + " is larger than 1 MiB");
        }
        try {
            return new Fields(JSON.readTree(json), document);
        } catch (JacksonException e) {
            throw Untrusted.malformed(document + " is not valid JSON");
        }
    }

    Fields object(String name) throws Untrusted {
        require(node.path(name).isObject(), name);
        return new Fields(node.path(name), document);
    }

    List<Fields> objects(String name) throws Untrusted {
        require(node.path(name).isArray(), name);
        return node.path(name)
                .valueStream()
                .map(item -> new Fields(item, document))
                .toList();
    }

    /** An optional list of identifiers, which are safe to print. */
    List<String> identifiers(String name) throws Untrusted {
        require(node.path(name).isArray() || !node.has(name), name);
        List<String> identifiers = new ArrayList<>();
        for (JsonNode item : node.path(name)) {
            require(item.isString() && item.stringValue().matches("[\\w-]{1,64}"), name);
            identifiers.add(item.stringValue());
        }
        return identifiers;
    }

    String text(String name) throws Untrusted {
        require(node.path(name).isString(), name);
        return node.path(name).stringValue();
    }

    int number(String name) throws Untrusted {
        require(node.path(name).isInt() && node.path(name).intValue() >= 0, name);
        return node.path(name).intValue();
    }

    byte[] hex(String name) throws Untrusted {
        try {
            return HexFormat.of().parseHex(text(name));
        } catch (IllegalArgumentException e) {
            throw invalid(name);
        }
    }

    byte[] hex(String name, int length) throws Untrusted {
        byte[] bytes = hex(name);
        require(bytes.length == length, name);
        return bytes;
    }

    Instant time(String name) throws Untrusted {
        try {
            return Instant.parse(text(name));
        } catch (DateTimeParseException e) {
            throw invalid(name);
        }
    }

    void require(boolean valid, String name) throws Untrusted {
        if (!valid) {
            throw invalid(name);
        }
    }

    Untrusted invalid(String name) {
        return Untrusted.malformed(document + " has no valid '" + name + "'");
    }
}
