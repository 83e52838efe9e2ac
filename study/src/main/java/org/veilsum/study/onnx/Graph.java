package org.veilsum.study.onnx;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.AttributeProto.AttributeType;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnx.proto.OnnxMl.TensorShapeProto;
import ai.onnx.proto.OnnxMl.TypeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import com.google.protobuf.ByteString;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.veilsum.learning.model.Parameter;

/** An ONNX graph under construction. Each method that adds a value returns its name. */
final class Graph {
    private final GraphProto.Builder graph = GraphProto.newBuilder();
    private final Set<String> names = new HashSet<>();

    /** Declare all inputs first: they are named after users' columns, and every later name gives way to theirs. */
    String input(String name, DataType type, String about, int... rowShape) {
        String own = unused(name);
        graph.addInput(value(own, type, about, rowShape));
        return own;
    }

    void output(String name, String value, DataType type, String about, int... rowShape) {
        graph.addOutput(value(add(name, node("Identity", value)), type, about, rowShape));
    }

    private static ValueInfoProto value(String name, DataType type, String about, int[] rowShape) {
        var shape = TensorShapeProto.newBuilder()
                .addDim(TensorShapeProto.Dimension.newBuilder().setDimParam("rows"));
        for (int size : rowShape) {
            shape.addDim(TensorShapeProto.Dimension.newBuilder().setDimValue(size));
        }
        var tensor = TypeProto.Tensor.newBuilder().setElemType(type.getNumber()).setShape(shape);
        return ValueInfoProto.newBuilder()
                .setName(name)
                .setDocString(about)
                .setType(TypeProto.newBuilder().setTensorType(tensor))
                .build();
    }

    static NodeProto.Builder node(String operator, String... inputs) {
        return NodeProto.newBuilder().setOpType(operator).addAllInput(List.of(inputs));
    }

    String add(String operator, String... inputs) {
        return add(node(operator, inputs));
    }

    String add(NodeProto.Builder node) {
        return add(node.getOpType() + graph.getNodeCount(), node);
    }

    /** A runtime quotes the name if the node fails. */
    String add(String name, NodeProto.Builder node) {
        String own = unused(name);
        graph.addNode(node.setName(own).addOutput(own));
        return own;
    }

    String cast(String value, DataType type) {
        return add(node("Cast", value).addAttribute(attribute("to", type.getNumber())));
    }

    static AttributeProto.Builder attribute(String name, long value) {
        return AttributeProto.newBuilder()
                .setName(name)
                .setType(AttributeType.INT)
                .setI(value);
    }

    static AttributeProto.Builder integers(String name, List<? extends Number> values) {
        var attribute = AttributeProto.newBuilder().setName(name).setType(AttributeType.INTS);
        values.forEach(value -> attribute.addInts(value.longValue()));
        return attribute;
    }

    static AttributeProto.Builder strings(String name, List<String> values) {
        return AttributeProto.newBuilder()
                .setName(name)
                .setType(AttributeType.STRINGS)
                .addAllStrings(utf8(values));
    }

    String scalar(double value) {
        return constant(tensor(DataType.DOUBLE).addDoubleData(value));
    }

    String vector(double... values) {
        var tensor = tensor(DataType.DOUBLE).addDims(values.length);
        for (double value : values) {
            tensor.addDoubleData(value);
        }
        return constant(tensor);
    }

    String indices(int... values) {
        var tensor = tensor(DataType.INT64).addDims(values.length);
        for (int value : values) {
            tensor.addInt64Data(value);
        }
        return constant(tensor);
    }

    String words(List<String> values) {
        return constant(tensor(DataType.STRING).addDims(values.size()).addAllStringData(utf8(values)));
    }

    String parameter(Parameter parameter, float[] weights) {
        var bytes = ByteBuffer.allocate(Float.BYTES * parameter.size()).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(weights, parameter.offset(), parameter.size());
        var tensor = tensor(DataType.FLOAT).setRawData(ByteString.copyFrom(bytes));
        parameter.shape().forEach(tensor::addDims);
        return constant(parameter.name(), tensor);
    }

    private static TensorProto.Builder tensor(DataType type) {
        return TensorProto.newBuilder().setDataType(type.getNumber());
    }

    private String constant(TensorProto.Builder tensor) {
        return constant("constant" + graph.getInitializerCount(), tensor);
    }

    private String constant(String name, TensorProto.Builder tensor) {
        String own = unused(name);
        graph.addInitializer(tensor.setName(own));
        return own;
    }

    private static List<ByteString> utf8(List<String> values) {
        return values.stream().map(ByteString::copyFromUtf8).toList();
    }

    private String unused(String name) {
        return names.add(name) ? name : unused(name + "_");
    }

    GraphProto build(String name) {
        return graph.setName(name).build();
    }
}
