package org.veilsum.study.results;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.veilsum.learning.stats.Interval;
import org.veilsum.learning.stats.Wald;
import org.veilsum.study.file.Study;
import org.veilsum.study.results.Coefficients.Coefficient;
import tools.jackson.core.JsonGenerator;

/** Coefficients as coefficients.csv and as part of summary.json, under the same names in both. */
public final class CoefficientsFile {
    private CoefficientsFile() {}

    public static byte[] csv(Coefficients coefficients) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(bytes)) {
            List<String> header = new ArrayList<>(List.of("term"));
            header.addAll(numbers(coefficients, coefficients.terms().getFirst()).keySet());
            coefficients.reference().ifPresent(_ -> header.add("class"));
            header.add("note");
            csv.writeRecord(header);
            for (Coefficient term : coefficients.terms()) {
                List<String> cells = new ArrayList<>(List.of(CsvText.inert(term.term())));
                numbers(coefficients, term)
                        .forEach(
                                (_, value) -> cells.add(value.isPresent() ? Double.toString(value.getAsDouble()) : ""));
                term.outcome().map(CsvText::inert).ifPresent(cells::add);
                cells.add(term.note());
                csv.writeRecord(cells);
            }
        }
        return bytes.toByteArray();
    }

    static void json(JsonGenerator json, Coefficients coefficients) {
        coefficients.reference().ifPresent(name -> json.writeStringProperty("reference_class", name));
        Json.objects(json, "coefficients", coefficients.terms(), term -> {
            json.writeStringProperty("term", term.term());
            term.outcome().ifPresent(name -> json.writeStringProperty("class", name));
            numbers(coefficients, term).forEach((name, value) -> Json.number(json, name, value));
            json.writeStringProperty("note", term.note());
        });
    }

    private static Map<String, OptionalDouble> numbers(Coefficients coefficients, Coefficient term) {
        Map<String, OptionalDouble> numbers = new LinkedHashMap<>();
        numbers.put("estimate", term.estimate());
        numbers.put("std_error", term.wald().stream().mapToDouble(Wald::error).findFirst());
        put(numbers, "ci", term.wald().map(Wald::interval));
        numbers.put("p_value", term.wald().stream().mapToDouble(Wald::p).findFirst());
        coefficients.ratio().map(Study::word).ifPresent(ratio -> {
            numbers.put(ratio, term.ratio());
            put(numbers, ratio, term.ratioInterval());
        });
        numbers.replaceAll((_, value) -> value.stream().filter(Double::isFinite).findFirst());
        return numbers;
    }

    private static void put(Map<String, OptionalDouble> numbers, String name, Optional<Interval> interval) {
        numbers.put(name + "_low", interval.stream().mapToDouble(Interval::low).findFirst());
        numbers.put(
                name + "_high", interval.stream().mapToDouble(Interval::high).findFirst());
    }
}
