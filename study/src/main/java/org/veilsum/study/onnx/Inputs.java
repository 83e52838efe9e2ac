package org.veilsum.study.onnx;

import static org.veilsum.study.onnx.Graph.attribute;
import static org.veilsum.study.onnx.Graph.node;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.veilsum.learning.features.Term;
import org.veilsum.learning.image.ImageShape;
import org.veilsum.learning.table.Column;
import org.veilsum.study.results.Design;

/**
 * From raw columns to the network's input, as {@link Term#of(double)} does it. All of it is in double precision: as a
 * float, a value near 250,000 has lost its hundredths before the mean can be taken off.
 */
record Inputs(Graph graph, Design design) {
    /** Declares the graph's inputs, and returns their terms as floats, a row for each row. */
    String encoded() {
        String columns = design.study().image().map(this::pixels).orElseGet(this::table);
        String cells = graph.add(node(
                        "Gather",
                        columns,
                        graph.indices(terms().stream().mapToInt(Term::column).toArray()))
                .addAttribute(attribute("axis", 1)));
        String scaled = graph.add("Div", graph.add("Sub", values(cells), each(Term::mean)), each(Term::scale));
        String limited = graph.add("Clip", scaled, graph.scalar(-Term.LARGEST), graph.scalar(Term.LARGEST));
        return graph.cast(graph.add("Where", graph.add("IsNaN", cells), graph.scalar(0), limited), DataType.FLOAT);
    }

    private String pixels(ImageShape shape) {
        String image = graph.input(
                "image", DataType.FLOAT, "Pixels from 0 to 255.", shape.channels(), shape.height(), shape.width());
        return graph.cast(graph.add("Flatten", image), DataType.DOUBLE);
    }

    private String table() {
        List<Column> columns = design.study().features();
        String[] values = columns.stream().map(this::declare).toArray(String[]::new);
        String axis = graph.indices(1);
        for (int i = 0; i < values.length; i++) {
            if (columns.get(i) instanceof Column.Categorical column) {
                values[i] = code(values[i], column, i);
            }
            values[i] = graph.add("Unsqueeze", values[i], axis);
        }
        return graph.add(node("Concat", values).addAttribute(attribute("axis", 1)));
    }

    private String declare(Column column) {
        return switch (column) {
            case Column.Numeric(String name) -> graph.input(name, DataType.DOUBLE, "A number; NaN if missing.");
            case Column.Categorical(String name, List<String> words) ->
                graph.input(name, DataType.STRING, "One of " + words + "; empty if missing.");
        };
    }

    /**
     * The first category of the term that holds a cell's category, which is thus the same for all that were merged. An
     * unlisted word gets an index past the end, so the runtime refuses it where a default would give a wrong answer.
     */
    private String code(String input, Column.Categorical column, int position) {
        List<String> words = new ArrayList<>(column.categories());
        words.add("");
        double[] codes = new double[words.size()];
        Arrays.setAll(codes, i -> i < codes.length - 1 ? i : Double.NaN);
        terms().stream()
                .filter(term -> term.column() == position)
                .forEach(term -> term.categories()
                        .forEach(category -> codes[category] = term.categories().getFirst()));
        String index = graph.add(node("LabelEncoder", input)
                .setDomain(OnnxFile.ML_DOMAIN)
                .addAttribute(Graph.strings("keys_strings", words))
                .addAttribute(Graph.integers(
                        "values_int64s",
                        IntStream.range(0, words.size()).boxed().toList()))
                .addAttribute(attribute("default_int64", words.size())));
        return graph.add(
                column.name() + " must be one of the study's categories", node("Gather", graph.vector(codes), index));
    }

    /** A number as it is, and a category as 1 or 0. */
    private String values(String cells) {
        if (terms().stream().allMatch(term -> term.categories().isEmpty())) {
            return cells;
        }
        String isNumber = graph.cast(each(term -> term.categories().isEmpty() ? 1 : 0), DataType.BOOL);
        String wanted =
                each(term -> term.categories().isEmpty() ? 0 : term.categories().getFirst());
        return graph.add("Where", isNumber, cells, graph.cast(graph.add("Equal", cells, wanted), DataType.DOUBLE));
    }

    private String each(ToDoubleFunction<Term> property) {
        return graph.vector(terms().stream().mapToDouble(property).toArray());
    }

    private List<Term> terms() {
        return design.encoding().terms();
    }
}
