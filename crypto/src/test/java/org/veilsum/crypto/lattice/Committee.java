package org.veilsum.crypto.lattice;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.veilsum.crypto.Hash;
import org.veilsum.crypto.Prg;

/** All holders of one key in one place, with seeded randomness, so that a test can look at what no party may. */
final class Committee {
    final Parameters parameters;
    final Prg prg = Prg.expand(new byte[32]);
    final Scratch scratch = new Scratch();
    final PublicKey key;
    final Map<Integer, KeyShare> shares = new TreeMap<>();
    final Aggregator aggregator;

    private final int holders;
    private final int threshold;
    private final List<Dealer> dealers;
    private int seeds;

    Committee(Parameters parameters, int holders, int threshold) {
        this.parameters = parameters;
        this.holders = holders;
        this.threshold = threshold;
        aggregator = new Aggregator(parameters);
        dealers = IntStream.rangeClosed(1, holders)
                .mapToObj(self -> new Dealer(parameters, holders, threshold, self))
                .toList();
        byte[] publicSeed = seed(0, 0);
        List<byte[]> publicParts = new ArrayList<>();
        Map<Integer, Shares> dealt = new TreeMap<>();
        for (int u = 1; u <= holders; u++) {
            int dealer = u;
            KeyPart part = KeyPart.generate(parameters, publicSeed, dealers.get(u - 1), to -> seed(dealer, to), prg);
            publicParts.add(part.publicPart());
            handOut(dealer, part.shares(), dealt);
        }
        key = new PublicKey(parameters, publicSeed, publicParts);
        dealt.forEach((holder, received) -> shares.put(holder, new KeyShare(parameters, holder, received)));
    }

    /** The ciphertexts of one sum. */
    record Sum(List<byte[]> c0, List<byte[]> c1, int length) {}

    Sum encrypt(int[]... vectors) {
        Sum sum = new Sum(new ArrayList<>(), new ArrayList<>(), vectors[0].length);
        for (int[] vector : vectors) {
            PublicKey.Ciphertext ciphertext = key.encrypt(vector, 0, vector.length, prg, scratch);
            sum.c0.add(ciphertext.c0());
            sum.c1.add(ciphertext.c1());
        }
        return sum;
    }

    /** Each holder's shares of fresh noise from the first T dealers. */
    Map<Integer, Shares> dealNoise(int values) {
        seeds++;
        Map<Integer, Shares> dealt = new TreeMap<>();
        for (int u = 1; u <= threshold; u++) {
            int dealer = u;
            handOut(dealer, dealers.get(u - 1).dealNoise(values, to -> seed(dealer, to), prg), dealt);
        }
        return dealt;
    }

    Map<Integer, byte[]> answers(Sum sum, Set<Integer> decryptors) {
        Map<Integer, Shares> noise = dealNoise(sum.length);
        List<byte[]> c0 = List.of(aggregator.add(sum.c0));
        Map<Integer, byte[]> answers = new TreeMap<>();
        decryptors.forEach(v -> answers.put(v, shares.get(v).decrypt(c0, sum.length, noise.get(v))));
        return answers;
    }

    List<byte[]> maskedAnswers(Sum sum, Set<Integer> decryptors) {
        seeds++;
        byte[] c0 = aggregator.add(sum.c0);
        return decryptors.stream()
                .map(v -> shares.get(v)
                        .decryptMasked(
                                c0, sum.length, decryptors, j -> seed(Math.min(v, j), Math.max(v, j)), prg, scratch))
                .toList();
    }

    int[] decrypt(Sum sum, Set<Integer> decryptors, boolean masked) {
        return open(
                sum,
                masked
                        ? maskedAnswers(sum, decryptors)
                        : List.of(aggregator.interpolate(answers(sum, decryptors), sum.length)));
    }

    int[] open(Sum sum, Collection<byte[]> answers) {
        List<byte[]> terms = new ArrayList<>(sum.c1);
        terms.addAll(answers);
        int[] values = new int[sum.length];
        aggregator.open(terms, values, 0, sum.length);
        return values;
    }

    /** The joint secret, as evaluations. */
    Polynomial secret() {
        Polynomial secret = new Polynomial(parameters, parameters.degree);
        shares.forEach((v, share) -> secret.add(Lagrange.weight(parameters, shares.keySet(), v, 0), share.share));
        return secret;
    }

    /** The coefficients as signed integers. */
    static double[] centred(Polynomial polynomial) {
        List<BigInteger> primes = polynomial.parameters.rings.stream()
                .map(ring -> BigInteger.valueOf(ring.modulus().value()))
                .toList();
        BigInteger q = primes.stream().reduce(BigInteger.ONE, BigInteger::multiply);
        List<BigInteger> basis = primes.stream()
                .map(prime -> q.divide(prime).multiply(q.divide(prime).modInverse(prime)))
                .toList();
        double[] coefficients = new double[polynomial.width()];
        for (int i = 0; i < coefficients.length; i++) {
            BigInteger x = q.shiftRight(1);
            for (int k = 0; k < primes.size(); k++) {
                x = x.add(basis.get(k).multiply(BigInteger.valueOf(polynomial.residues[k][i])));
            }
            coefficients[i] = x.mod(q).subtract(q.shiftRight(1)).doubleValue();
        }
        return coefficients;
    }

    private void handOut(int dealer, Dealer.Dealing dealing, Map<Integer, Shares> dealt) {
        List<Integer> recipients = Dealer.recipients(holders, threshold, dealer);
        for (int v = 1; v <= holders; v++) {
            Shares received = dealt.computeIfAbsent(v, _ -> new Shares());
            if (v == dealer) {
                received.add(dealing.own());
            } else if (recipients.contains(v)) {
                received.add(dealing.sent().get(recipients.indexOf(v)));
            } else {
                received.addSeed(seed(dealer, v));
            }
        }
    }

    private byte[] seed(int from, int to) {
        return Hash.of("test").add(seeds).add(from).add(to).done();
    }
}
