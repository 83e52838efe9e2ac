package org.veilsum.crypto.bcp;

import static org.veilsum.crypto.bcp.Parameters.EXPONENT_BITS;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import org.veilsum.crypto.Malformed;
import org.veilsum.crypto.Prg;
import org.veilsum.crypto.residue.FixedBases;

/**
 * Encrypts the same blocks to one or more users at once. The keys are one's own, or have passed {@link MasterKey#open}.
 * Safe to share among threads.
 */
public final class Recipients {
    private final Parameters parameters;
    private final int users;
    private final int width;
    private final FixedBases bases;

    /** Refuses keys if any of them is {@link #unfit}. */
    public Recipients(List<PublicKey> keys) throws Malformed {
        if (!unfit(keys).isEmpty()) {
            throw new Malformed("a public key is repeated or trivial");
        }
        parameters = keys.getFirst().parameters();
        users = keys.size();
        width = keys.getFirst().h().length;
        // g, then every user's first key, and so on: a short vector needs only the start of the list.
        BigInteger[] all = new BigInteger[1 + users * width];
        Arrays.setAll(
                all, i -> i == 0 ? parameters.g() : keys.get((i - 1) % users).h()[(i - 1) / users]);
        bases = parameters.modulus().fix(EXPONENT_BITS, all);
    }

    /**
     * The positions of the keys with an h that occurs twice, or is g or 1. Under equal ones, one r would give away the
     * difference of two blocks, and 1 hides nothing.
     */
    public static SortedSet<Integer> unfit(List<PublicKey> keys) {
        Map<BigInteger, Integer> holders = new HashMap<>();
        SortedSet<Integer> unfit = new TreeSet<>();
        for (int user = 0; user < keys.size(); user++) {
            for (BigInteger h : keys.get(user).h()) {
                Integer earlier = holders.put(h, user);
                if (earlier != null) {
                    unfit.addAll(List.of(earlier, user));
                } else if (h.equals(BigInteger.ONE)
                        || h.equals(keys.get(user).parameters().g())) {
                    unfit.add(user);
                }
            }
        }
        return unfit;
    }

    /** One ciphertext for each user, in order. All have the same A. */
    public List<Ciphertext> encrypt(BigInteger[] blocks, Prg prg) {
        int groups = Ciphertext.groups(blocks.length, width);
        int stride = 1 + users * width;
        BigInteger[] exponents = new BigInteger[groups + users * blocks.length];
        for (int from = 0; from < exponents.length; from += stride) {
            Arrays.fill(exponents, from, Math.min(from + stride, exponents.length), randomness(prg));
        }
        BigInteger[] powers = bases.pow(exponents);
        BigInteger[] a = new BigInteger[groups];
        Arrays.setAll(a, group -> powers[group * stride]);
        List<Ciphertext> ciphertexts = new ArrayList<>();
        for (int user = 0; user < users; user++) {
            BigInteger[] pads = new BigInteger[blocks.length];
            for (int k = 0; k < blocks.length; k++) {
                pads[k] = powers[k / width * stride + 1 + k % width * users + user];
            }
            ciphertexts.add(new Ciphertext(a, Ciphertext.plus(parameters.modulus(), pads, blocks)));
        }
        return ciphertexts;
    }

    /** The next r. */
    static BigInteger randomness(Prg prg) {
        return prg.bits(EXPONENT_BITS);
    }

    Parameters parameters() {
        return parameters;
    }
}
