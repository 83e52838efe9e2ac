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

    /** Writes the block in two's complement from the low end: a negative value borrows from the slot above. */
    private BigInteger pack(int[] values, int from, int count) {
        byte[] bytes = new byte[count * width / 8 + 1];
        int at = bytes.length;
        long pending = 0;
        int pendingBits = 0;
        for (int j = from; j < from + count; j++) {
            if (values[j] != signed(values[j])) {
                throw new IllegalArgumentException("a value does not fit in a slot of " + width + " bits");
            }
            pending += (long) values[j] << pendingBits;
            for (pendingBits += width; pendingBits >= 8; pendingBits -= 8) {
                bytes[--at] = (byte) pending;
                pending >>= 8;
            }
        }
        bytes[0] = (byte) pending;
        return new BigInteger(bytes).mod(n);
    }

    private void unpack(BigInteger block, int[] values, int from, int count) throws Malformed {
        BigInteger centred = block.compareTo(n.shiftRight(1)) > 0 ? block.subtract(n) : block;
        byte[] bytes = centred.toByteArray();
        int at = bytes.length;
        long pending = 0;
        int pendingBits = 0;
        int fill = bytes[0] >> 7;
        for (int j = from; j < from + count; j++) {
            for (; pendingBits < width; pendingBits += 8) {
                pending += (long) ((at > 0 ? bytes[--at] : fill) & 0xff) << pendingBits;
            }
            values[j] = signed(pending);
            pending = (pending - values[j]) >> width;
            pendingBits -= width;
        }
        if (!pack(values, from, count).equals(block)) {
            throw new Malformed("decryption failed");
        }
    }

    private int signed(long bits) {
        return (int) (bits << (Long.SIZE - width) >> (Long.SIZE - width));
    }
}
