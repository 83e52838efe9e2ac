package org.veilsum.crypto.ring;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import jdk.incubator.vector.LongVector;
import org.veilsum.crypto.Hash;
import org.veilsum.crypto.Prg;
import org.veilsum.crypto.lattice.Checksum;
import org.veilsum.crypto.lattice.Dealer;
import org.veilsum.crypto.lattice.KeyPart;
import org.veilsum.crypto.lattice.KeyShare;
import org.veilsum.crypto.lattice.Parameters;
import org.veilsum.crypto.lattice.PublicKey;
import org.veilsum.crypto.lattice.Scratch;
import org.veilsum.crypto.lattice.Shares;
import org.veilsum.crypto.mask.Mask;

/** Runs every inner loop from fixed seeds, and hashes every byte that would be sent. */
final class Transcript {
    private Transcript() {}

    /** Prints the lanes in use and the hash. With "vector", the vector loops are used even if they lose their race. */
    public static void main(String[] arguments) {
        // Enough for a whole rehearsal, after which the vector loops run as machine code.
        Kernels.expect(1L << 40);
        if (arguments[0].equals("vector")) {
            Kernels.use(new VectorKernel());
        }
        int lanes = Kernels.current() instanceof VectorKernel ? LongVector.SPECIES_PREFERRED.length() : 0;
        System.out.println(lanes + " " + digest());
    }

    static String digest() {
        byte[] seed = new byte[Prg.SEED_BYTES];
        Prg prg = Prg.expand(seed);
        int[] values = new SplittableRandom(1).ints(5000, -(1 << 28), 1 << 28).toArray();
        Mask mask = new Mask(seed);
        Mask.Key key = mask.prepare(Mask.freshKey(prg));
        byte[] masked = mask.mask(key, 0, values, 0, values.length, prg);
        int[] unmasked = new int[values.length];
        mask.unmask(key, 0, List.of(masked), unmasked, 0, values.length);

        Parameters parameters = Parameters.forVectors();
        Scratch scratch = new Scratch();
        KeyPart part = KeyPart.generate(parameters, seed, new Dealer(parameters, 3, 2, 1), _ -> seed, prg);
        PublicKey.Ciphertext ciphertext = new PublicKey(parameters, seed, List.of(part.publicPart()))
                .encrypt(values, 0, values.length, prg, scratch);
        Shares shares = new Shares();
        shares.add(part.shares().own());
        byte[] answer = new KeyShare(parameters, 1, shares)
                .decryptMasked(ciphertext.c0(), values.length, Set.of(1, 2), _ -> seed, prg, scratch);

        Hash hash = Hash.of("transcript").add(masked).add(Arrays.equals(unmasked, values) ? 1 : 0);
        hash.add(part.publicPart()).add(part.shares().sent().getFirst());
        hash.add(ciphertext.c0()).add(ciphertext.c1()).add(answer);
        return HexFormat.of()
                .formatHex(hash.add(new Checksum(parameters).of(ciphertext.c0(), seed, scratch))
                        .done());
    }
}
