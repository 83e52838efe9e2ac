package org.veilsum.crypto.lattice;

import java.nio.ByteBuffer;
import java.util.List;
import org.veilsum.crypto.Prg;
import org.veilsum.crypto.ring.Ring;
import org.veilsum.crypto.ring.Sampler;

/**
 * Inner products of c0 with three random vectors modulo each prime. The checksum of a sum is the sum of the checksums,
 * and a false sum that was fixed before the vectors were known passes with probability 2^-150.
 */
public final class Checksum {
    private static final int VECTORS = 3;

    private final Parameters parameters;

    public Checksum(Parameters parameters) {
        this.parameters = parameters;
    }

    public int bytes() {
        return Long.BYTES * VECTORS * parameters.rings.size();
    }

    /** The checksum of one block. Each block of a vector has its own seed, the same for all who check it. */
    public byte[] of(byte[] c0, byte[] seed) {
        Polynomial block = Polynomial.decode(parameters, parameters.degree, c0);
        Sampler sampler = new Sampler(Prg.expand(seed));
        long[] products = new long[parameters.degree];
        ByteBuffer checksum = ByteBuffer.allocate(bytes());
        for (int i = 0; checksum.hasRemaining(); i++) {
            Ring ring = parameters.rings.get(i / VECTORS);
            sampler.uniform(ring, products);
            ring.multiply(products, products, block.residues[i / VECTORS]);
            checksum.putLong(ring.modulus().reduce(total(products)));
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

    /** Up to 2^13 residues add up within a long. */
    private static long total(long[] residues) {
        long total = 0;
        for (long residue : residues) {
            total += residue;
        }
        return total;
    }
}
