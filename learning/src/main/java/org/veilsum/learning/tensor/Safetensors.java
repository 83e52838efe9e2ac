package org.veilsum.learning.tensor;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.veilsum.learning.BadInput;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** The contents of a safetensors file: a length, a JSON header, and the tensors' bytes. Tensors are in name order. */
public record Safetensors(List<Tensor> tensors, SortedMap<String, String> metadata) {
    /** The format's own limit. */
    private static final long MAX_HEADER_BYTES = 100_000_000;

    private static final long WRITE_BYTES = 1 << 26;

    public Safetensors {
        tensors = tensors.stream().sorted(Comparator.comparing(Tensor::name)).toList();
    }

    public Safetensors(List<Tensor> tensors, Map<String, String> metadata) {
        this(tensors, new TreeMap<>(metadata));
    }

    public List<TensorSpec> specs() {
        return tensors.stream().map(Tensor::spec).toList();
    }

    public Optional<Tensor> tensor(String name) {
        return tensors.stream().filter(tensor -> tensor.name().equals(name)).findAny();
    }

    /** Maps the file; its tensors are read from it when they are used. */
    public static Safetensors read(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new BadInput(file + " is a folder, not a safetensors file");
        }
        try (FileChannel channel = FileChannel.open(file)) {
            return parse(
                    channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), Arena.ofAuto()), file.toString());
        }
    }

    /** Reads a whole file's bytes without copying them. {@code source} names them in an error. */
    public static Safetensors parse(MemorySegment bytes, String source) {
        long length = bytes.byteSize() < Long.BYTES
                ? -1
                : bytes.get(ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN), 0);
        if (length < 2 || length > MAX_HEADER_BYTES || length > bytes.byteSize() - Long.BYTES) {
            throw new BadInput(source + " is not a safetensors file, or is cut short: it has no header");
        }
        return Header.parse(
                bytes.asSlice(Long.BYTES, length).toArray(ValueLayout.JAVA_BYTE),
                bytes.asSlice(Long.BYTES + length),
                source);
    }

    /** Writes the file. The same tensors and metadata always give the same bytes. */
    public void write(WritableByteChannel out) throws IOException {
        // Widest elements first, so that every tensor is aligned for readers that map the file.
        List<Tensor> placed = tensors.stream()
                .sorted(Comparator.comparingInt(tensor -> -tensor.spec().type().bytes()))
                .toList();
        byte[] header = header(placed);
        writeFully(
                out,
                ByteBuffer.allocate(Long.BYTES)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putLong(header.length)
                        .flip());
        writeFully(out, ByteBuffer.wrap(header));
        for (Tensor tensor : placed) {
            long size = tensor.data().byteSize();
            for (long from = 0; from < size; from += WRITE_BYTES) {
                writeFully(
                        out,
                        tensor.data()
                                .asSlice(from, Math.min(WRITE_BYTES, size - from))
                                .asByteBuffer());
            }
        }
    }

    public void write(OutputStream out) throws IOException {
        write(Channels.newChannel(out));
    }

    private byte[] header(List<Tensor> placed) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = new JsonFactory().createGenerator(ObjectWriteContext.empty(), bytes)) {
            json.writeStartObject();
            if (!metadata.isEmpty()) {
                json.writeObjectPropertyStart(Header.METADATA);
                metadata.forEach(json::writeStringProperty);
                json.writeEndObject();
            }
            long offset = 0;
            for (Tensor tensor : placed) {
                TensorSpec spec = tensor.spec();
                json.writeObjectPropertyStart(spec.name())
                        .writeStringProperty("dtype", spec.type().name());
                json.writeName("shape")
                        .writeArray(
                                spec.shape().stream().mapToInt(size -> size).toArray(),
                                0,
                                spec.shape().size());
                json.writeName("data_offsets").writeArray(new long[] {offset, offset + spec.bytes()}, 0, 2);
                json.writeEndObject();
                offset += spec.bytes();
            }
            json.writeEndObject();
        }
        while (bytes.size() % Long.BYTES != 0) {
            bytes.write(' ');
        }
        return bytes.toByteArray();
    }

    private static void writeFully(WritableByteChannel out, ByteBuffer bytes) throws IOException {
        while (bytes.hasRemaining()) {
            out.write(bytes);
        }
    }
}
