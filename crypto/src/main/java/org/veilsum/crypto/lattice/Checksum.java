package org.veilsum.crypto.lattice;

import java.nio.ByteBuffer;
import java.util.List;
import org.veilsum.crypto.Prg;
import org.veilsum.crypto.ring.Modulus;
import org.veilsum.crypto.ring.Sampler;

/**
 * Inner products of c0 with three random vectors modulo each prime. The checksum of a sum is the sum of the checksums,
 * and a false sum that was fixed before the vectors were known passes with probability 2^-147.
 */
public final class Checksum {
    private static final int VECTORS = 3;

    /** Below every prime, so that one vector serves them all. */
    private static final int VECTOR_BITS = Modulus.BITS - 1;

    private final Parameters parameters;

    public Checksum(Parameters parameters) {
        this.parameters = parameters;
    }

    public int bytes() {
        return Long.BYTES * VECTORS * parameters.rings.size();
    }

    /** The checksum of one block. Each block of a vector has its own seed, the same for all who check it. */
    public byte[] of(byte[] c0, byte[] seed, Scratch scratch) {
        scratch.recycle();
        Polynomial block = new Polynomial(parameters, parameters.degree, scratch).read(List.of(c0));
        Sampler sampler = new Sampler(Prg.expand(seed));
        ByteBuffer checksum = ByteBuffer.allocate(bytes());
        for (int i = 0; i < VECTORS; i++) {
            long[] vector = scratch.zeros(parameters.degree);
            sampler.addBits(VECTOR_BITS, vector);
            for (int k = 0; k < parameters.rings.size(); k++) {
                checksum.putLong(
                        Long.BYTES * (k * VECTORS + i),
                        parameters.rings.get(k).innerProduct(block.residues[k], vector));
            }
        }
        return checksum.array();
    }

    /** Adds checksums, of one vector's blocks or of several vectors. */
    public byte[] add(List<byte[]> checksums) {
        ByteBuffer sum = ByteBuffer.allocate(bytes());
        for (int i = 0; sum.hasRemaining(); i++) {
            long q = parameters.rings.get(i / VECTORS).modulus().value();
            long total = 0;
            for (byte[] checksum : checksums) {
                total = (total + Math.floorMod(ByteBuffer.wrap(checksum).getLong(Long.BYTES * i), q)) % q;
            }
            sum.putLong(total);
        }
        return sum.array();
    }
}
