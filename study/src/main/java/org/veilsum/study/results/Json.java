package org.veilsum.study.results;

import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import org.veilsum.learning.stats.Interval;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/** Writes result files through Jackson's streaming layer, which starts far sooner than its object mapper. */
public final class Json {
    private Json() {}

    /** One indented object that begins with its version. */
    public static byte[] object(int version, Consumer<JsonGenerator> properties) {
        var indented = new ObjectWriteContext.Base() {
            @Override
            public PrettyPrinter getPrettyPrinter() {
                return new DefaultPrettyPrinter(
                                Separators.createDefaultInstance().withObjectNameValueSpacing(Separators.Spacing.AFTER))
                        .withObjectIndenter(new DefaultIndenter("  ", "\n"));
            }
        };
        var bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = new JsonFactory().createGenerator(indented, bytes)) {
            json.writeStartObject().writeNumberProperty("version", version);
            properties.accept(json);
            json.writeEndObject().writeRaw('\n');
        }
        return bytes.toByteArray();
    }

    public static void texts(JsonGenerator json, String name, List<String> texts) {
        json.writeArrayPropertyStart(name);
        texts.forEach(json::writeString);
        json.writeEndArray();
    }

    public static <T> void objects(JsonGenerator json, String name, List<T> items, Consumer<T> properties) {
        json.writeArrayPropertyStart(name);
        for (T item : items) {
            json.writeStartObject();
            properties.accept(item);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    /** Writes {@code NAME_low} and {@code NAME_high}, if there is an interval. */
    static void interval(JsonGenerator json, String name, Optional<Interval> interval) {
        interval.ifPresent(known ->
                json.writeNumberProperty(name + "_low", known.low()).writeNumberProperty(name + "_high", known.high()));
    }

    /** A number, or null where it is undefined. */
    public static void number(JsonGenerator json, String name, OptionalDouble value) {
        value.ifPresentOrElse(known -> json.writeNumberProperty(name, known), () -> json.writeNullProperty(name));
    }
}
