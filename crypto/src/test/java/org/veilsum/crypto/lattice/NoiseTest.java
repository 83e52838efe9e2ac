package org.veilsum.crypto.lattice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsum.crypto.Prg;
import org.veilsum.crypto.ring.Packing;

/** Noise is measured from both sides: too much breaks the sum, and too little gives away the key. */
class NoiseTest {
    private static final double ERROR_VARIANCE = 10.5;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void keysAndErrorsHaveTheirStatedSpread(boolean masked) {
        Parameters parameters = ThresholdTest.parameters(masked);
        Prg prg = Prg.expand(new byte[32]);
        byte[] seed = prg.bytes(32);
        // With a threshold of one, the dealer's share is its secret.
        KeyPart part = KeyPart.generate(parameters, seed, new Dealer(parameters, 1, 1, 1), _ -> seed, prg);
        Polynomial secret =
                Polynomial.decode(parameters, parameters.degree, part.shares().own());
        Polynomial error = Polynomial.decode(parameters, parameters.degree, part.publicPart())
                .add(1, PublicKey.commonPolynomial(parameters, seed).multiply(secret));
        assertSpread(Committee.centred(secret.toCoefficients()), Math.sqrt(2.0 / 3), 1);
        assertSpread(Committee.centred(error.toCoefficients()), Math.sqrt(ERROR_VARIANCE), Parameters.ETA);
    }

    /** Truncation hides the noise of c1, so this measures e u + e0 s with the same samplers and the joint key. */
    @Test
    void ciphertextNoiseMatchesTheFormulaThatSizesTheSmudging() {
        Committee committee = new Committee(Parameters.forKeys(), 5, 3);
        Parameters parameters = committee.parameters;
        Polynomial noise = new Polynomial(parameters, parameters.degree);
        for (int site = 0; site < 5; site++) {
            byte[] seed = committee.prg.bytes(32);
            byte[] c0 = committee
                    .key
                    .encrypt(new int[1], 0, 1, Prg.expand(seed), new Scratch())
                    .c0();
            noise.add(1, Polynomial.decode(parameters, parameters.degree, c0).multiply(committee.secret()));
            noise.add(
                    1,
                    Polynomial.ternary(parameters, Prg.expand(seed), new Scratch())
                            .multiply(committee.key.key));
        }
        double deviation = ciphertextDeviation(parameters, 5);
        assertSpread(Committee.centred(noise.toCoefficients()), deviation, 6 * deviation);
    }

    @Test
    void sharedSmudgingArrivesWholeWhateverTheLagrangeWeights() {
        Committee committee = new Committee(Parameters.forKeys(), 5, 3);
        Parameters parameters = committee.parameters;
        Committee.Sum sum = committee.encrypt(new int[4096]);
        Polynomial exact = Polynomial.sum(parameters, 4096, sum.c0())
                .multiply(committee.secret())
                .toCoefficients();
        Polynomial noise = committee
                .aggregator
                .interpolated(committee.answers(sum, Set.of(1, 2, 5)), 4096)
                .add(-1, exact);
        assertSpread(Committee.centred(noise), Math.sqrt(3 * 4.0 / 3) * 0x1p75, 3 * 4 * 0x1p75);
    }

    /** With a zero C0 and no other decryptor, an answer is its noise, whose lowest kept digit counts in units of 2^70. */
    @Test
    void aMaskedAnswerCarriesItsOwnSmudging() {
        Committee committee = new Committee(Parameters.forVectors(), 1, 1);
        byte[] zero = new byte[committee.parameters.polynomialBytes()];
        byte[] answer = committee
                .maskedAnswers(new Committee.Sum(List.of(zero), List.of(), 32768), Set.of(1))
                .get(0);
        long[] lowest = new long[8192];
        Packing.unpackAdd(answer, 0, 8192, 30, lowest);
        double wrap = (double) committee.parameters.rings.get(1).modulus().value() / (1 << 20);
        double[] noise = Arrays.stream(lowest)
                .mapToDouble(d -> d + 0.5 - (d > 1 << 29 ? wrap : 0))
                .toArray();
        // The deviation is 0.58 of a unit, to which so coarse a view adds a little.
        assertThat(deviation(noise)).isBetween(0.55, 0.7);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theSmudgingHidesTheKeyForItsWholeLife(boolean masked) {
        Parameters parameters = ThresholdTest.parameters(masked);
        double distance = 0.44
                * ciphertextDeviation(parameters, 128)
                * Math.sqrt(2.0 * parameters.lifetime())
                / Math.scalb(1.0, parameters.beta);
        assertThat(distance).isLessThan(0x1p-40);
    }

    /** 256 terms, each with the most noise and the worst truncation that it can have, in either direction. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theWorstCaseStillRoundsToTheExactSum(boolean masked) {
        Parameters parameters = ThresholdTest.parameters(masked);
        int largest = (1 << (parameters.slotBits - 1)) - 1;
        int[] values = IntStream.range(0, 16 * parameters.slots)
                .map(i -> i % 3 == 0 ? largest : -largest)
                .toArray();
        Polynomial message = new Polynomial(parameters, 16);
        parameters.radix.embed(values, 0, values.length, message);
        long[] signs =
                IntStream.range(0, 16).mapToLong(i -> i % 2 == 0 ? 1 : -1).toArray();
        long[] smudging = parameters.rings.stream()
                .mapToLong(ring -> ring.modulus().multiply(1L << 40, (128L * 4) << (parameters.beta - 40)))
                .toArray();
        message.add(smudging, signs);
        // Truncation rounds zero up by the most, and the last value of zero's interval down by the most.
        long q0 = parameters.rings.get(0).modulus().value();
        long[] intervalEnd = parameters.rings.stream()
                .mapToLong(ring -> ring.modulus().multiply(q0, masked ? 1 << 20 : 1 << 26) - 1)
                .toArray();
        Polynomial edges = new Polynomial(parameters, 16)
                .add(
                        intervalEnd,
                        Arrays.stream(signs).map(sign -> sign < 0 ? 1 : 0).toArray());
        message.add(-255, edges);
        List<byte[]> terms = new ArrayList<>(Collections.nCopies(255, parameters.radix.truncate(edges, 16)));
        terms.add(parameters.radix.truncate(message, 16));
        int[] opened = new int[values.length];
        parameters.radix.round(terms, opened, 0, values.length);
        assertThat(opened).isEqualTo(values);
    }

    private static double ciphertextDeviation(Parameters parameters, int sites) {
        return Math.sqrt(4.0 / 3 * parameters.degree * sites * sites * ERROR_VARIANCE);
    }

    private static double deviation(double[] noise) {
        return Math.sqrt(Arrays.stream(noise).map(x -> x * x).average().orElseThrow());
    }

    private static void assertSpread(double[] noise, double deviation, double bound) {
        double measured =
                Math.sqrt(Arrays.stream(noise).map(x -> x * x).average().orElseThrow());
        assertThat(measured).isCloseTo(deviation, withinPercentage(5));
        assertThat(Math.abs(Arrays.stream(noise).average().orElseThrow())).isLessThan(deviation / 10);
        assertThat(Arrays.stream(noise).map(Math::abs).max().orElseThrow()).isLessThanOrEqualTo(bound);
    }
}
