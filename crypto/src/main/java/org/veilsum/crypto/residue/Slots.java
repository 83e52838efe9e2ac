package org.veilsum.crypto.residue;

import java.math.BigInteger;
import java.util.Arrays;
import org.veilsum.crypto.Malformed;

/**
 * Packs signed values into elements of Z_N as the sum of v_j 2^(width j), so that adding blocks adds slots.
 *
 * <p>A sum unpacks exactly if each of its slots lies in [-2^(width-1), 2^(width-1)), however many terms it has.
 */
public final class Slots {
    private final BigInteger n;
    private final int width;
    private final int perBlock;

    public Slots(Modulus modulus, int width) {
        if (width < 1 || width > Integer.SIZE || width > modulus.bits() - 2) {
            throw new IllegalArgumentException("a slot has 1 to 32 bits, and fits in the modulus");
        }
        this.n = modulus.n();
        this.width = width;
        this.perBlock = perBlock(modulus.bits(), width);
    }

    public static int perBlock(int modulusBits, int width) {
        return (modulusBits - 2) / width;
    }

    public int perBlock() {
        return perBlock;
    }

    /** How many blocks hold this many values. */
    public int blocks(int length) {
        return Math.ceilDiv(length, perBlock);
    }

    public BigInteger[] pack(int[] values) {
        BigInteger[] blocks = new BigInteger[blocks(values.length)];
        Arrays.setAll(blocks, b -> pack(values, b * perBlock, Math.min(perBlock, values.length - b * perBlock)));
        return blocks;
    }

    /** Reads {@code length} values from blocks in [0, N), and refuses a block with anything above its last slot. */
    public int[] unpack(BigInteger[] blocks, int length) throws Malformed {
        if (blocks.length != blocks(length)) {
            throw new IllegalArgumentException(length + " values take " + blocks(length) + " blocks");
        }
        int[] values = new int[length];
        for (int b = 0; b < blocks.length; b++) {
            unpack(blocks[b], values, b * perBlock, Math.min(perBlock, length - b * perBlock));
        }
        return values;
    }

    private BigInteger pack(int[] values, int from, int count) {
        long[] digits = Arrays.stream(values, from, from + count).asLongStream().toArray();
        if (Arrays.stream(digits).anyMatch(digit -> digit != Digits.lowest(digit, width))) {
            throw new IllegalArgumentException("a value does not fit in a slot of " + width + " bits");
        }
        return Digits.join(digits, width).mod(n);
    }

    private void unpack(BigInteger block, int[] values, int from, int count) throws Malformed {
        BigInteger centred = block.compareTo(n.shiftRight(1)) > 0 ? block.subtract(n) : block;
        long[] digits = Digits.split(centred, width, count);
        if (!Digits.join(digits, width).equals(centred)) {
            throw new Malformed("decryption failed");
        }
        for (int j = 0; j < count; j++) {
            values[from + j] = (int) digits[j];
        }
    }
}
