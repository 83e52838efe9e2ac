package org.veilsum.crypto.lattice;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.veilsum.crypto.Prg;

/**
 * One holder's Shamir sharing of its secrets among all holders, itself included.
 *
 * <p>A sharing polynomial of degree T - 1 has that many free values. They are the shares of the next T - 1 holders in
 * the circle, who each expand theirs from a seed that they have in common with the dealer. Only the shares of the other
 * n - T travel, so the higher the threshold, the less is sent.
 */
public final class Dealer {
    private final Parameters parameters;

    /** Zero, for the secret, and then the holders whose shares come from seeds. */
    private final List<Integer> known = new ArrayList<>(List.of(0));

    /** For each recipient, and last for the dealer, the weight of each known value in its share. */
    private final List<List<long[]>> weights = new ArrayList<>();

    /**
     * One sharing.
     *
     * @param own the dealer's share
     * @param sent the shares of its {@link #recipients}, in their order; each is for that holder's eyes only
     */
    public record Dealing(byte[] own, List<byte[]> sent) {
        @Override
        public String toString() {
            return "Dealing";
        }
    }

    /** Holders are numbered from 1. */
    public Dealer(Parameters parameters, int holders, int threshold, int self) {
        this.parameters = parameters;
        known.addAll(circle(holders, self, 1, threshold));
        for (int target : circle(holders, self, threshold, holders + 1)) {
            weights.add(known.stream()
                    .map(point -> Lagrange.weight(parameters, known, point, target))
                    .toList());
        }
    }

    /** The holders to whom this dealer's shares are sent. */
    public static List<Integer> recipients(int holders, int threshold, int dealer) {
        return circle(holders, dealer, threshold, holders);
    }

    private static List<Integer> circle(int holders, int dealer, int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(ahead -> (dealer - 1 + ahead) % holders + 1)
                .toList();
    }

    /** Shares fresh smudging noise for one block of this many values. No seed may have served before. */
    public Dealing dealNoise(int values, IntFunction<byte[]> seeds, Prg prg) {
        return deal(new Polynomial(parameters, parameters.width(values)).addSmudging(prg), seeds);
    }

    Dealing deal(Polynomial secret, IntFunction<byte[]> seeds) {
        List<Polynomial> shares = weights.stream()
                .map(_ -> new Polynomial(parameters, secret.width()))
                .toList();
        for (int i = 0; i < known.size(); i++) {
            Polynomial value =
                    i == 0 ? secret : Polynomial.uniform(parameters, secret.width(), seeds.apply(known.get(i)));
            for (int to = 0; to < shares.size(); to++) {
                shares.get(to).add(weights.get(to).get(i), value);
            }
        }
        List<byte[]> encoded = shares.stream().map(Polynomial::encode).toList();
        return new Dealing(encoded.getLast(), encoded.subList(0, encoded.size() - 1));
    }
}
