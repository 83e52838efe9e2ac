package org.veilsum.study.file;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.DoublePredicate;
import org.veilsum.learning.BadInput;
import org.veilsum.learning.table.Spelling;

/** One level of the study file: refuses keys that it does not know, and reads the others as checked values. */
final class Section {
    private static final int MAX_TEXT = 1000;

    /** Every key, by the section that holds it. */
    private static final Map<String, List<String>> KEYS = Map.of(
            "",
                    words(
                            "version name task label time columns image model training protocol split privacy min_sites public_data ledger"),
            "image", words("width height channels"),
            "model", words("type hidden"),
            "training",
                    words("algorithm rounds local_epochs learning_rate batch_size proximal server_learning_rate l2 seed"
                            + " share selection min_contributors weights"),
            "protocol", words("name mode variant threshold dropouts"),
            "split", words("test group"),
            "privacy", words("epsilon delta mode clip"),
            "ledger", words("url confirmations bond window_minutes coordinator sites"));

    private final String name;
    private final Node.Keys keys;

    Section(String name, Node.Keys keys) {
        this.name = name;
        this.keys = keys;
        keys.entries().forEach((key, value) -> {
            if (!known(name).contains(key)) {
                throw value.mistake("unknown key " + Spelling.quote(path(key)) + "." + advice(key));
            }
        });
    }

    private static List<String> words(String text) {
        return List.of(text.split(" "));
    }

    private static List<String> known(String section) {
        return KEYS.getOrDefault(section, List.of());
    }

    private String advice(String key) {
        for (String section : known("")) {
            if (known(section).contains(key)) {
                return " Did you mean '" + section + "." + key + "'?";
            }
        }
        if (known("").contains(key)) {
            return " '" + key + "' belongs at the top level, without indentation.";
        }
        return Spelling.nearest(key, known(name))
                .map(near -> " Did you mean '" + path(near) + "'?")
                .orElse(" Known here: " + String.join(", ", known(name)) + ".");
    }

    private String path(String key) {
        return name.isEmpty() ? key : name + "." + key;
    }

    Optional<Node> node(String key) {
        return Optional.ofNullable(keys.entries().get(key)).filter(node -> !node.isAbsent());
    }

    boolean has(String key) {
        return node(key).isPresent();
    }

    boolean isEmpty() {
        return keys.entries().values().stream().allMatch(Node::isAbsent);
    }

    /** A complaint about a key, placed where the key was written; the message follows the key's name. */
    BadInput mistake(String key, String message) {
        return node(key).orElse(keys).mistake(path(key) + " " + message);
    }

    BadInput missing(String key) {
        return mistake(key, "is required.");
    }

    Section section(String key) {
        Node node = node(key).orElse(new Node.Keys(keys.place(), Map.of()));
        if (node instanceof Node.Keys inner) {
            return new Section(key, inner);
        }
        throw mistake(
                key,
                "holds keys, not a value: write " + key + "." + known(key).getFirst() + ", or another of "
                        + String.join(", ", known(key)) + ".");
    }

    Optional<String> text(String key) {
        return node(key).map(node -> text(node, path(key))).filter(text -> !text.isEmpty());
    }

    static String text(Node node, String what) {
        if (!(node instanceof Node.Text text)) {
            throw node.mistake(what + " takes a single value.");
        }
        if (text.text().length() > MAX_TEXT) {
            throw node.mistake(what + " is longer than " + MAX_TEXT + " characters.");
        }
        return text.text();
    }

    Optional<String> word(String key, List<String> choices) {
        return text(key).map(text -> {
            if (!choices.contains(Spelling.fold(text))) {
                throw mistake(
                        key,
                        "cannot be " + Spelling.quote(text) + "." + Spelling.suggestion(text, choices)
                                + " The choices are " + String.join(", ", choices) + ".");
            }
            return Spelling.fold(text);
        });
    }

    <E extends Enum<E>> Optional<E> choice(String key, E[] choices) {
        List<String> words = Arrays.stream(choices).map(Study::word).toList();
        return word(key, words).map(word -> choices[words.indexOf(word)]);
    }

    /** A finite number that is {@code allowed}; {@code range} says which those are. */
    OptionalDouble number(String key, DoublePredicate allowed, String range) {
        Optional<String> text = text(key);
        if (text.isEmpty()) {
            return OptionalDouble.empty();
        }
        double value = decimal(text.get()).map(BigDecimal::doubleValue).orElse(Double.NaN);
        if (!Double.isFinite(value) || !allowed.test(value)) {
            throw mistake(key, "must be a number " + range + ", not " + Spelling.quote(text.get()) + ".");
        }
        return OptionalDouble.of(value + 0.0);
    }

    OptionalDouble positive(String key) {
        return number(key, value -> value > 0, "above 0");
    }

    OptionalDouble notNegative(String key) {
        return number(key, value -> value >= 0, "of 0 or more");
    }

    OptionalInt count(String key, int least, int most) {
        return text(key).stream()
                .mapToInt(text -> (int) whole(key, text, least, most))
                .findFirst();
    }

    /** A list of counts, which may also be written {@code 64} or {@code 64,32}. */
    Optional<List<Integer>> counts(String key, int least, int most) {
        return node(key).map(node -> {
            List<Integer> counts = new ArrayList<>();
            for (Node item : node instanceof Node.Items list ? list.items() : List.of(node)) {
                for (String part : text(item, path(key)).split(",", -1)) {
                    counts.add((int) whole(key, part.strip(), least, most));
                }
            }
            return List.copyOf(counts);
        });
    }

    long whole(String key, String text, long least, long most) {
        return decimal(text)
                .filter(value -> value.compareTo(BigDecimal.valueOf(least)) >= 0
                        && value.compareTo(BigDecimal.valueOf(most)) <= 0
                        && value.stripTrailingZeros().scale() <= 0)
                .orElseThrow(() -> mistake(
                        key,
                        "must be a whole number from " + least + " to " + most + ", not " + Spelling.quote(text) + "."))
                .longValue();
    }

    private static Optional<BigDecimal> decimal(String text) {
        try {
            return Optional.of(new BigDecimal(text.replace("_", "")));
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
    }
}
