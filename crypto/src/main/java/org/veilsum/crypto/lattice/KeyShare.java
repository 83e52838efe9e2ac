package org.veilsum.crypto.lattice;

import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.veilsum.crypto.Prg;

/**
 * One holder's share of the joint secret key. Immutable.
 *
 * <p>It decrypts whatever it is given, and C0 = 1 would return the key itself. The caller must first have made sure that
 * C0 is the sum of enough sites' fresh ciphertexts.
 */
public final class KeyShare {
    private final Parameters parameters;
    private final int self;
    final Polynomial share;

    /** Joins the shares from exactly the sites whose public parts make up the key. */
    public KeyShare(Parameters parameters, int self, Shares shares) {
        this.parameters = parameters;
        this.self = self;
        share = shares.spend(parameters, parameters.degree);
    }

    /**
     * C0 ssk_v + se_v, where C0 is the sum of the given halves and se_v a share of the dealers' smudging noise. Any T of
     * these interpolate to C0 s + E, so nobody need know beforehand who will answer. All holders must use shares from
     * the same dealers, on the same C0.
     */
    public byte[] decrypt(List<byte[]> c0, int values, Shares noise) {
        return noise.spend(parameters, parameters.width(values))
                .add(1, product(c0, new Scratch()))
                .encode();
    }

    /**
     * lambda_v C0 ssk_v + E_v + masks, truncated, for a known set of T decryptors. The noise is the holder's own, so it
     * needs no sharing; it is added after the Lagrange weight, which would blow it up. Noise so small beside the weights
     * does not hide one answer taken alone, so each pair of decryptors adds a uniform mask that cancels only in the sum.
     *
     * @param maskSeeds for each other decryptor, a seed that only the two know, and that serves no other block or set
     */
    public byte[] decryptMasked(
            byte[] c0, int values, Set<Integer> decryptors, IntFunction<byte[]> maskSeeds, Prg prg, Scratch scratch) {
        scratch.recycle();
        Polynomial answer = product(List.of(c0), scratch)
                .head(parameters.width(values))
                .scale(Lagrange.weight(parameters, decryptors, self, 0))
                .addSmudging(prg)
                .addUniform(
                        1,
                        decryptors.stream()
                                .filter(other -> other > self)
                                .map(maskSeeds::apply)
                                .toList())
                .addUniform(
                        -1,
                        decryptors.stream()
                                .filter(other -> other < self)
                                .map(maskSeeds::apply)
                                .toList());
        return parameters.radix.truncate(answer, parameters.coefficients(values));
    }

    private Polynomial product(List<byte[]> c0, Scratch scratch) {
        return new Polynomial(parameters, parameters.degree, scratch)
                .read(c0)
                .multiply(share)
                .toCoefficients();
    }
}
