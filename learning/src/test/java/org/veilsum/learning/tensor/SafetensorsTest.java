package org.veilsum.learning.tensor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsum.learning.AtomicFile;
import org.veilsum.learning.BadInput;

class SafetensorsTest {
    private static Safetensors parse(String header, int dataBytes) {
        byte[] json = header.replace('\'', '"').getBytes(StandardCharsets.UTF_8);
        ByteBuffer file = ByteBuffer.allocate(8 + json.length + dataBytes).order(ByteOrder.LITTLE_ENDIAN);
        return Safetensors.parse(
                MemorySegment.ofArray(file.putLong(json.length).put(json).array()), "in");
    }

    @Test
    void readsBackWhatItWrote(@TempDir Path folder) throws IOException {
        float[] values = {1, -2.5f, 65_504, 0.25f};
        Safetensors written = new Safetensors(
                List.of(
                        Tensor.of(new TensorSpec("half \"é\"", DataType.F16, List.of(3)), values, 0),
                        Tensor.of("weight", List.of(2, 2), values, 0),
                        Tensor.of("empty", List.of(0, 7), values, 0),
                        Tensor.of(new TensorSpec("steps", DataType.I64, List.of()), new long[] {-5})),
                Map.of("format", "pt"));
        AtomicFile.write(folder.resolve("m"), written::write);
        Safetensors read = Safetensors.read(folder.resolve("m"));
        assertThat(read.specs()).isEqualTo(written.specs());
        assertThat(read.metadata()).isEqualTo(Map.of("format", "pt"));
        assertThat(read.tensor("weight").orElseThrow().floats()).containsExactly(values);
        assertThat(read.tensor("half \"é\"").orElseThrow().floats()).containsExactly(1, -2.5f, 65_504);
        assertThat(read.tensor("steps").orElseThrow().word(0)).isEqualTo(-5);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'a':{'dtype':'F32','shape':[2],'data_offsets':[0,8]}} | 7 | cut short in tensor 'a'
            {'a':{'dtype':'F32','shape':[2],'data_offsets':[0,8]}} | 9 | bytes after its last tensor
            {'a':{'dtype':'F32','shape':[3],'data_offsets':[0,8]}} | 8 | do not fit its shape
            {'a':{'dtype':'F32','shape':[1],'data_offsets':[4,8]}} | 8 | leaves a gap
            {'a':{'dtype':'F32','shape':[-1],'data_offsets':[0,8]}} | 8 | list of sizes
            {'a':{'dtype':'F32','shape':[65536,65536],'data_offsets':[0,8]}} | 8 | more than 2^31
            {'a':{'dtype':'C64','shape':[1],'data_offsets':[0,8]}} | 8 | the type 'C64'
            {'a':{'dtype':'F32'}} | 0 | lacks its shape
            {'a':{'dtype':'F32','dtype':'F64'}} | 0 | Duplicate
            [1] | 0 | not a JSON object
            {'a': | 0 | not a valid safetensors file
            """)
    void namesWhatIsWrongWithAFile(String header, int dataBytes, String words) {
        assertThatThrownBy(() -> parse(header, dataBytes))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining(words);
    }
}
