package org.veilsum.crypto.lattice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test runs with shared noise on the set for keys (false), and with masks on the set for vectors (true). */
class ThresholdTest {
    private final SplittableRandom random = new SplittableRandom(1);

    static Parameters parameters(boolean masked) {
        return masked ? Parameters.forVectors() : Parameters.forKeys();
    }

    /** Noise that is added before the Lagrange weights passes for {1, 2, 3} and fails for {1, 2, 5}, so try them all. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyThreeOfFiveDecryptAndNoFewerDo(boolean masked) {
        Committee committee = new Committee(parameters(masked), 5, 3);
        int[][] vectors = vectors(committee, 5, 300);
        Committee.Sum sum = committee.encrypt(vectors);
        int[] expected = total(vectors);
        for (int bits = 1; bits < 32; bits++) {
            int subset = bits;
            Set<Integer> decryptors = IntStream.rangeClosed(1, 5)
                    .filter(v -> (subset >> (v - 1) & 1) == 1)
                    .boxed()
                    .collect(Collectors.toSet());
            int[] opened = committee.decrypt(sum, decryptors, masked);
            long right = IntStream.range(0, 300)
                    .filter(i -> opened[i] == expected[i])
                    .count();
            assertThat(right)
                    .as("%s", decryptors)
                    .isBetween(decryptors.size() >= 3 ? 300L : 0, decryptors.size() >= 3 ? 300L : 2);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyLengthUpToABlockIsExact(boolean masked) {
        Committee committee = new Committee(parameters(masked), 3, 3);
        int block = committee.parameters.valuesPerBlock();
        for (int length : new int[] {1, 2, 3, 4, 5, 6, 9, 63, 65, 511, 2047, 2049, block - 1, block}) {
            int[][] vectors = vectors(committee, 3, length);
            assertThat(committee.decrypt(committee.encrypt(vectors), Set.of(1, 2, 3), masked))
                    .isEqualTo(total(vectors));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void extremeValuesAt128SitesAreExact(boolean masked) {
        Committee committee = new Committee(parameters(masked), 128, 128);
        int largest = (1 << (committee.parameters.slotBits - 1)) - 1;
        int[][] vectors = new int[128][1024];
        for (int i = 0; i < 1024; i++) {
            // Neighbouring slots take every pattern of signs, so that every carry between them occurs.
            int sign = random.nextInt(3) - 1;
            for (int site = 0; site < 128; site++) {
                int cancelling = site % 2 == 0 ? Integer.MAX_VALUE : -Integer.MAX_VALUE;
                vectors[site][i] = sign == 0 ? cancelling : sign * (largest / 128 + (site == 0 ? largest % 128 : 0));
            }
        }
        assertThat(committee.decrypt(committee.encrypt(vectors), committee.shares.keySet(), masked))
                .isEqualTo(total(vectors));
    }

    @Test
    void aNoiseShareServesOneDecryption() {
        Committee committee = new Committee(Parameters.forKeys(), 3, 2);
        List<byte[]> c0 = committee.encrypt(new int[16]).c0();
        Shares noise = committee.dealNoise(16).get(1);
        committee.shares.get(1).decrypt(c0, 16, noise);
        assertThatIllegalStateException()
                .isThrownBy(() -> committee.shares.get(1).decrypt(c0, 16, noise));
    }

    /** Unmasked, one site's two answers for the same C0 and set would differ by noise alone, in their lowest bits. */
    @Test
    void aMaskedAnswerAloneIsUniform() {
        Committee committee = new Committee(Parameters.forVectors(), 3, 2);
        Committee.Sum sum = committee.encrypt(new int[4096]);
        byte[] first = committee.maskedAnswers(sum, Set.of(1, 2)).get(0);
        byte[] second = committee.maskedAnswers(sum, Set.of(1, 2)).get(0);
        assertThat(IntStream.range(0, first.length)
                        .filter(i -> first[i] == second[i])
                        .count())
                .isLessThan(first.length / 100);
    }

    @Test
    void checksumsAddAndNoticeOneWrongBitUnderAnyPrime() {
        Committee committee = new Committee(Parameters.forVectors(), 2, 2);
        Checksum checksum = new Checksum(committee.parameters);
        byte[] seed = committee.prg.bytes(32);
        List<byte[]> c0 = committee.encrypt(new int[1], new int[1], new int[1]).c0();
        byte[] expected = checksum.add(c0.stream()
                .map(each -> checksum.of(each, seed, committee.scratch))
                .toList());
        byte[] sum = committee.aggregator.add(c0);
        assertThat(checksum.of(sum, seed, committee.scratch)).isEqualTo(expected);
        for (int prime = 0; prime < 4; prime++) {
            byte[] altered = sum.clone();
            altered[(prime + 1) * sum.length / 4 - 1] ^= 1;
            assertThat(checksum.of(altered, seed, committee.scratch)).isNotEqualTo(expected);
        }
    }

    private int[][] vectors(Committee committee, int sites, int length) {
        int bound = (1 << (committee.parameters.slotBits - 1)) / sites;
        int[][] vectors = new int[sites][];
        Arrays.setAll(vectors, _ -> random.ints(length, 1 - bound, bound).toArray());
        return vectors;
    }

    private static int[] total(int[][] vectors) {
        int[] total = new int[vectors[0].length];
        for (int[] vector : vectors) {
            Arrays.setAll(total, i -> total[i] + vector[i]);
        }
        return total;
    }
}
