package org.veilsum.study.onnx;

import static org.veilsum.study.onnx.Graph.attribute;
import static org.veilsum.study.onnx.Graph.integers;
import static org.veilsum.study.onnx.Graph.node;

import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.veilsum.learning.features.Term;
import org.veilsum.learning.model.Convolution;
import org.veilsum.learning.model.Dense;
import org.veilsum.learning.model.Layer;
import org.veilsum.learning.model.MaxPool;
import org.veilsum.learning.model.Network;
import org.veilsum.learning.model.Relu;
import org.veilsum.learning.model.Volume;
import org.veilsum.study.file.Study;
import org.veilsum.study.results.Predictor;

/** model.onnx: raw columns in, and {@link Predictor#predict}'s answers out. */
public final class OnnxFile {
    static final String ML_DOMAIN = "ai.onnx.ml";

    /** Of the inputs' and outputs' meaning. */
    private static final int VERSION = 1;

    // Those of ONNX 1.8, the oldest that has all that is needed, so that a hospital's old runtime reads the file.
    private static final int IR_VERSION = 7;
    private static final int OPSET = 13;
    private static final int ML_OPSET = 2;

    private final Graph graph = new Graph();
    private final Predictor predictor;

    private OnnxFile(Predictor predictor) {
        this.predictor = predictor;
    }

    public static byte[] of(Predictor predictor) {
        return new OnnxFile(predictor).model().toByteArray();
    }

    private ModelProto model() {
        Study study = predictor.design().study();
        String raw = graph.cast(network(new Inputs(graph, predictor.design()).encoded()), DataType.DOUBLE);
        switch (study.task()) {
            case BINARY -> classes(graph.add("Sigmoid", graph.add("Mul", raw, graph.vector(-1, 1))), study.classes());
            case MULTICLASS -> classes(graph.add("Softmax", raw), study.classes());
            case REGRESSION -> number(raw, "The predicted " + study.label().name() + ".");
            case SURVIVAL -> number(raw, "The log of the hazard ratio against a row with the mean in every column.");
        }
        return ModelProto.newBuilder()
                .setIrVersion(IR_VERSION)
                .addOpsetImport(OperatorSetIdProto.newBuilder().setDomain("").setVersion(OPSET))
                .addOpsetImport(
                        OperatorSetIdProto.newBuilder().setDomain(ML_DOMAIN).setVersion(ML_OPSET))
                .setProducerName("veilsum")
                .setModelVersion(VERSION)
                .setGraph(graph.build(study.name()))
                .build();
    }

    private String network(String terms) {
        Network network = predictor.design().network();
        Iterator<String> tensors = network.parameters().stream()
                .map(parameter -> graph.parameter(parameter, predictor.weights()))
                .toList()
                .iterator();
        String value = terms;
        for (Layer layer : network.layers()) {
            value = graph.add(layer(layer, value, tensors));
        }
        return value;
    }

    private NodeProto.Builder layer(Layer layer, String input, Iterator<String> tensors) {
        return switch (layer) {
            case Dense _ ->
                node("Gemm", graph.add("Flatten", input), tensors.next(), tensors.next())
                        .addAttribute(attribute("transB", 1));
            case Convolution(Volume in, int _, int side) -> {
                String image = graph.add("Reshape", input, graph.indices(0, in.channels(), in.height(), in.width()));
                yield node("Conv", image, tensors.next(), tensors.next())
                        .addAttribute(integers("kernel_shape", List.of(side, side)))
                        .addAttribute(integers("pads", Collections.nCopies(4, side / 2)));
            }
            case MaxPool _ ->
                node("MaxPool", input)
                        .addAttribute(integers("kernel_shape", List.of(2, 2)))
                        .addAttribute(integers("strides", List.of(2, 2)));
            case Relu _ -> node("Relu", input);
        };
    }

    private void classes(String probabilities, List<String> classes) {
        String likeliest = graph.add(node("ArgMax", probabilities)
                .addAttribute(attribute("axis", 1))
                .addAttribute(attribute("keepdims", 0)));
        String name = graph.add("Gather", graph.words(classes), likeliest);
        graph.output("prediction", name, DataType.STRING, "The likeliest class.");
        graph.output("probabilities", probabilities, DataType.DOUBLE, "Of " + classes + ".", classes.size());
    }

    private void number(String raw, String about) {
        Term label = predictor.design().label();
        String scaled = graph.add("Mul", graph.add("Squeeze", raw, graph.indices(1)), graph.scalar(label.scale()));
        graph.output("prediction", graph.add("Add", scaled, graph.scalar(label.mean())), DataType.DOUBLE, about);
    }
}
