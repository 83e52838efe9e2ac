package org.veilsum.learning.tensor;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.List;
import org.veilsum.learning.BadInput;

/** A tensor's elements, little-endian and in row-major order, in memory or in a mapped file. */
public record Tensor(TensorSpec spec, MemorySegment data) {
    private static final ValueLayout.OfFloat FLOAT =
            ValueLayout.JAVA_FLOAT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    private static final ValueLayout.OfShort SHORT =
            ValueLayout.JAVA_SHORT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    private static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    private static final ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

    public Tensor {
        if (data.byteSize() != spec.bytes()) {
            throw new IllegalArgumentException(spec + " does not have " + data.byteSize() + " bytes");
        }
    }

    /** A float32 tensor of the values from {@code offset} on. */
    public static Tensor of(String name, List<Integer> shape, float[] values, int offset) {
        return of(new TensorSpec(name, DataType.F32, shape), values, offset);
    }

    /** A tensor of a type that fits a float, with each value rounded to the nearest of that type. */
    public static Tensor of(TensorSpec spec, float[] values, int offset) {
        MemorySegment data = allocate(spec);
        int size = spec.size();
        if (spec.type() == DataType.F32) {
            MemorySegment.copy(values, offset, data, FLOAT, 0, size);
        } else {
            for (int i = 0; i < size; i++) {
                float value = values[offset + i];
                data.setAtIndex(
                        SHORT, i, spec.type() == DataType.F16 ? Float.floatToFloat16(value) : toBfloat16(value));
            }
        }
        return new Tensor(spec, data);
    }

    /** An integer tensor, or a float64 tensor from the bits of its doubles. */
    public static Tensor of(TensorSpec spec, long[] words) {
        MemorySegment data = allocate(spec);
        for (int i = 0; i < words.length; i++) {
            switch (spec.type().bytes()) {
                case 8 -> data.setAtIndex(LONG, i, words[i]);
                case 4 -> data.setAtIndex(INT, i, (int) words[i]);
                case 2 -> data.setAtIndex(SHORT, i, (short) words[i]);
                default -> data.set(ValueLayout.JAVA_BYTE, i, (byte) words[i]);
            }
        }
        return new Tensor(spec, data);
    }

    public String name() {
        return spec.name();
    }

    /** Copies the elements of a type that fits a float. */
    public void copyTo(float[] out, int offset) {
        if (!spec.type().fitsFloat()) {
            throw new BadInput("tensor '" + name() + "' is " + spec.type() + ", where floats are expected");
        }
        int size = spec.size();
        if (spec.type() == DataType.F32) {
            MemorySegment.copy(data, FLOAT, 0, out, offset, size);
            return;
        }
        for (int i = 0; i < size; i++) {
            short half = data.getAtIndex(SHORT, i);
            out[offset + i] =
                    spec.type() == DataType.F16 ? Float.float16ToFloat(half) : Float.intBitsToFloat(half << 16);
        }
    }

    public float[] floats() {
        float[] values = new float[spec.size()];
        copyTo(values, 0);
        return values;
    }

    /** An element of an integer tensor, or the bits of an element of a float64 tensor. */
    public long word(int index) {
        return switch (spec.type()) {
            case I64, F64 -> data.getAtIndex(LONG, index);
            case I32 -> data.getAtIndex(INT, index);
            case I16 -> data.getAtIndex(SHORT, index);
            case I8 -> data.get(ValueLayout.JAVA_BYTE, index);
            case U8, BOOL -> Byte.toUnsignedLong(data.get(ValueLayout.JAVA_BYTE, index));
            case F32, F16, BF16 -> throw new IllegalStateException("read " + spec.type() + " as floats");
        };
    }

    private static MemorySegment allocate(TensorSpec spec) {
        return Arena.ofAuto().allocate(spec.bytes());
    }

    /** Rounds to nearest, ties to even. */
    private static short toBfloat16(float value) {
        int bits = Float.floatToRawIntBits(value);
        return (short) ((bits + 0x7FFF + ((bits >>> 16) & 1)) >>> 16);
    }
}
