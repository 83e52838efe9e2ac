package org.veilsum.study.sum;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsum.learning.BadInput;
import org.veilsum.learning.tensor.DataType;
import org.veilsum.learning.tensor.Tensor;
import org.veilsum.learning.tensor.TensorSpec;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Event;
import org.veilsum.protocol.Quorum;
import org.veilsum.protocol.Sum;
import org.veilsum.protocol.testing.Subject;

class FederationTest {
    private static Federation.Mean mean(Sites sites, double[] weights, float[][] values) throws Abort {
        List<Segment> one = List.of(new Segment("w", values[0].length));
        return sites.run((federation, site) -> federation
                .mean(
                        "update",
                        1,
                        federation.everyone(),
                        one,
                        0,
                        () -> new Federation.Contribution(weights[site], values[site]))
                .orElseThrow());
    }

    private static void assertKeepsThePromise(float[] mean, double[] weights, float[][] values) {
        double total = Arrays.stream(weights).sum();
        double largest = 0;
        double[] expected = new double[mean.length];
        for (int site = 0; site < weights.length; site++) {
            for (int i = 0; i < mean.length; i++) {
                expected[i] += weights[site] / total * values[site][i];
                largest = Math.max(largest, Math.abs(values[site][i]));
            }
        }
        for (int i = 0; i < mean.length; i++) {
            assertThat((double) mean[i]).isCloseTo(expected[i], within(Math.max(1e-6 * largest, Float.MIN_VALUE)));
        }
    }

    private static double[] totals(Sites sites, double[][] values) throws Abort {
        return sites.run((federation, site) -> federation
                .totals("statistics", 0, federation.everyone(), values[0].length, () -> values[site])
                .orElseThrow()
                .values());
    }

    @Test
    void clipsNothing() throws Abort {
        float[] update = {0.5f, 9, 1000, -1000};
        assertThat(mean(new Sites(3, true), new double[] {1, 1, 1}, new float[][] {update, update, update})
                        .values())
                .containsExactly(update, within(1e-3f));
    }

    @Test
    void averagesZerosAndNegativeValuesByRows() throws Abort {
        double[] weights = {199, 172, 30, 85};
        float[][] values = {{-1, -2}, {-1.5f, -1.25f}, {-2, -1}, {-1.1f, -1.9f}};
        Federation.Mean mean = mean(new Sites(4, true), weights, values);
        assertKeepsThePromise(mean.values(), weights, values);
        assertThat(mean.weight()).isEqualTo(486);
        assertThat(mean(new Sites(4, true), weights, new float[4][3]).values()).containsExactly(0, 0, 0);
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 12, 33})
    void keepsItsPromiseAtEveryMagnitude(int count) throws Abort {
        Random random = new Random(count);
        List<Segment> segments = IntStream.rangeClosed(-149, 127)
                .mapToObj(power -> new Segment("2^" + power, 4))
                .toList();
        double[] weights = random.doubles(count, 1, 200_000).toArray();
        float[][] values = new float[count][4 * segments.size()];
        for (float[] site : values) {
            for (int i = 0; i < site.length; i++) {
                float top = Math.nextDown(2f);
                float mantissa = i / 4 % 2 == 0 ? random.nextFloat(-1, 1) : i % 2 == 0 ? top : -top;
                site[i] = Math.scalb(mantissa, i / 4 - 149);
            }
        }
        float[] mean = new Sites(count, true)
                .run((federation, site) -> federation
                        .mean(
                                "update",
                                1,
                                federation.everyone(),
                                segments,
                                0,
                                () -> new Federation.Contribution(weights[site], values[site]))
                        .orElseThrow()
                        .values());
        for (int from = 0; from < mean.length; from += 4) {
            int start = from;
            float[][] tensor = Arrays.stream(values)
                    .map(site -> Arrays.copyOfRange(site, start, start + 4))
                    .toArray(float[][]::new);
            assertKeepsThePromise(Arrays.copyOfRange(mean, from, from + 4), weights, tensor);
        }
    }

    @Test
    void theMostSitesCannotOverflowASlotOrAMark() {
        Scales scales = new Scales(Quorum.MAX_SITES);
        float top = Math.nextDown(8f);
        int[] own = new int[scales.slots(1)];
        scales.mark(0, top, own);
        int[] marks = Arrays.stream(own)
                .map(mark -> Math.multiplyExact(mark, Quorum.MAX_SITES))
                .toArray();
        int[] slot = new int[1];
        FixedPoint.round(new float[] {top}, 0, 1, scales.scale(0, marks) / Quorum.MAX_SITES, slot);
        assertThat(Arrays.stream(marks)).allMatch(mark -> mark < Sum.LIMIT);
        assertThat((long) slot[0] * Quorum.MAX_SITES).isBetween(Sum.LIMIT / 4L, Sum.LIMIT - 1L);
    }

    @Test
    void agreesAgainWhenTheHeaviestSiteIsLostBeforeItUploads() throws Abort {
        Sites sites = new Sites(4, false).losing(0, "update");
        float[][] values = {{1e20f, 1}, {1e-3f, 2e-3f}, {3e-3f, -1e-3f}, {7e-4f, 5e-4f}};
        Federation.Mean mean = mean(sites, new double[] {1e12, 1, 2, 3}, values);
        assertKeepsThePromise(mean.values(), new double[] {1, 2, 3}, Arrays.copyOfRange(values, 1, 4));
        assertThat(mean.contributors()).doesNotContain(Subject.site(1));
        assertThat(sites.events).anyMatch(Event.Cancelled.class::isInstance);
    }

    @Test
    void stopsAtANanBeforeAnythingIsSummed() {
        Sites sites = new Sites(3, true);
        assertThatThrownBy(() -> mean(sites, new double[] {1, 1, 1}, new float[][] {{1}, {Float.NaN}, {1}}))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("tensor 'w' holds NaN");
        assertThat(sites.events).noneMatch(Event.Summed.class::isInstance);
    }

    @Test
    void totalsAreCorrectlyRoundedAtEveryMagnitude() throws Abort {
        Random random = new Random(5);
        for (int[] powers : new int[][] {{-40, 70}, {-1074, 20}, {-30, 1015}}) {
            double[][] values = new double[5][200];
            BigDecimal[] exact = new BigDecimal[200];
            Arrays.fill(exact, BigDecimal.ZERO);
            for (int i = 0; i < exact.length; i++) {
                int power = random.nextInt(powers[0], powers[1]);
                for (double[] site : values) {
                    site[i] = Math.scalb(random.nextDouble(-1, 1), power + random.nextInt(4));
                    exact[i] = exact[i].add(new BigDecimal(site[i]));
                }
            }
            assertThat(totals(new Sites(5, true), values))
                    .containsExactly(Arrays.stream(exact)
                            .mapToDouble(BigDecimal::doubleValue)
                            .toArray());
        }
    }

    @Test
    void usualTotalsTakeOneSum() throws Abort {
        Sites sites = new Sites(3, true);
        assertThat(totals(sites, new double[][] {{6.25e16, 1.6e-9, 0}, {1, 1.6e-9, 0}, {-6.25e16, 1.6e-9, 0}}))
                .containsExactly(1, 3 * 1.6e-9, 0);
        assertThat(sites.events).filteredOn(Event.Summed.class::isInstance).hasSize(1);
    }

    @Test
    void countsAreExact() throws Abort {
        long top = (1L << 44) - 1;
        long[] counts = new Sites(3, true)
                .run((federation, site) -> federation
                        .counts("counts", 0, federation.everyone(), 3, () -> new long[] {top, -top, site - 1})
                        .orElseThrow()
                        .values());
        assertThat(counts).containsExactly(3 * top, -3 * top, 0);
    }

    @Test
    void tensorsKeepTheirTypes() throws Abort {
        TensorSpec counter = new TensorSpec("counter", DataType.I64, List.of(3));
        TensorSpec wide = new TensorSpec("wide", DataType.F64, List.of(1, 2));
        TensorSpec half = new TensorSpec("half", DataType.BF16, List.of());
        TensorMean mean = new TensorMean(List.of(wide, counter, half));
        List<Tensor> tensors = new Sites(3, true)
                .run((federation, site) -> mean.over(
                                federation.sums(),
                                "tensors",
                                0,
                                federation.everyone(),
                                0,
                                () -> new TensorMean.Part(
                                        site == 2 ? 2 : 1,
                                        List.of(
                                                Tensor.of(half, new float[] {site}, 0),
                                                Tensor.of(counter, new long[] {50_000, Long.MAX_VALUE, site == 2 ? 5 : 0
                                                }),
                                                Tensor.of(wide, new long[] {
                                                    Double.doubleToLongBits(Math.PI),
                                                    Double.doubleToLongBits(1e-200 * site)
                                                }))))
                        .orElseThrow()
                        .tensors());
        assertThat(tensors).extracting(Tensor::spec).containsExactly(counter, half, wide);
        assertThat(IntStream.range(0, 3).mapToLong(tensors.get(0)::word)).containsExactly(50_000L, Long.MAX_VALUE, 2L);
        assertThat(tensors.get(1).floats()).containsExactly(1.25f);
        assertThat(Double.longBitsToDouble(tensors.get(2).word(0))).isEqualTo(Math.PI);
        assertThat(Double.longBitsToDouble(tensors.get(2).word(1))).isCloseTo(1.25e-200, within(1e-215));
    }
}
