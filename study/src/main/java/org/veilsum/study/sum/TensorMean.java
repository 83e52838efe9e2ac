package org.veilsum.study.sum;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.veilsum.learning.BadInput;
import org.veilsum.learning.tensor.DataType;
import org.veilsum.learning.tensor.Tensor;
import org.veilsum.learning.tensor.TensorSpec;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Cohort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Request;
import org.veilsum.protocol.SecureSum;

/**
 * The weighted mean of named tensors of any type, which keep their names, shapes and types. Floats of up to 32 bits are
 * averaged as {@link Federation#mean} promises, float64 to double precision, and integers exactly and then rounded, ties
 * to even. All travel in one upload.
 */
public final class TensorMean {
    /** A weight is below this, so that the total of all sites' is a whole number that a double holds. */
    public static final long WEIGHT_LIMIT = 1L << 46;

    /** A 64-bit integer times a weight. */
    private static final Digits PRODUCT = new Digits(0, 5);

    /** A site's tensors, in any order, and further numbers that are summed exactly and unweighted. */
    public record Part(long weight, List<Tensor> tensors, double... extras) {}

    /** The mean tensors in name order, the total weight, and the totals of the extras. */
    public record Result(List<Tensor> tensors, long weight, double[] extras, SortedSet<PartyId> contributors) {}

    private final List<TensorSpec> floats;
    private final List<TensorSpec> doubles;
    private final List<TensorSpec> integers;

    public TensorMean(List<TensorSpec> specs) {
        List<TensorSpec> sorted =
                specs.stream().sorted(Comparator.comparing(TensorSpec::name)).toList();
        floats = sorted.stream().filter(spec -> spec.type().fitsFloat()).toList();
        doubles = sorted.stream().filter(spec -> spec.type() == DataType.F64).toList();
        integers = sorted.stream().filter(spec -> spec.type().isInteger()).toList();
        long slots = size(floats) + size(doubles) * Digits.USUAL.count() + size(integers) * PRODUCT.count();
        if (slots >= Request.MAX_LENGTH - Reals.slots(0)) {
            throw new BadInput("these tensors need " + slots + " slots, and a sum has at most " + Request.MAX_LENGTH
                    + " (a float takes 1, an integer " + PRODUCT.count() + " and a float64 " + Digits.USUAL.count()
                    + ")");
        }
    }

    /** The supplied tensors have exactly this mean's specs. The result is empty only if the cohort is all or none. */
    public Optional<Result> over(
            SecureSum sums, String label, int round, Cohort cohort, int extras, Supplier<Part> local) throws Abort {
        Supplier<Own> own = new Lazy<>(() -> new Own(local.get()));
        int doubleCount = (int) size(doubles);
        int doubleSlots = doubleCount == 0 ? 0 : Reals.slots(doubleCount);
        WeightedMean.Annex annex =
                new WeightedMean.Annex(doubleSlots + (int) size(integers) * PRODUCT.count(), (share, slots, at) -> {
                    Reals.write(label, own.get().doubles(share), slots, at);
                    own.get().writeIntegers(slots, at + doubleSlots);
                });
        List<Segment> segments = floats.stream()
                .map(spec -> new Segment(spec.name(), spec.size()))
                .toList();
        WeightedMean.Outcome outcome = new WeightedMean(sums, label, round, segments, extras, () -> own.get().floats)
                .over(cohort, annex)
                .orElse(null);
        if (outcome == null) {
            return Optional.empty();
        }
        Federation.Mean mean = outcome.mean();
        List<Tensor> tensors = new ArrayList<>();
        int at = 0;
        for (TensorSpec spec : floats) {
            tensors.add(Tensor.of(spec, mean.values(), at));
            at += spec.size();
        }
        double[] totals = doubleCount == 0
                ? new double[0]
                : Reals.read(
                        sums,
                        label,
                        round,
                        outcome.sum(),
                        at,
                        doubleCount,
                        () -> own.get().doubles(own.get().floats.weight() / mean.weight()));
        add(doubles, i -> Double.doubleToRawLongBits(totals[i]), tensors);
        int first = at + doubleSlots;
        BigDecimal weight = BigDecimal.valueOf((long) mean.weight());
        add(
                integers,
                i -> new BigDecimal(PRODUCT.units(outcome.sum().values(), first + i * PRODUCT.count()))
                        .divide(weight, 0, RoundingMode.HALF_EVEN)
                        .longValue(),
                tensors);
        tensors.sort(Comparator.comparing(Tensor::name));
        return Optional.of(new Result(tensors, (long) mean.weight(), mean.extras(), mean.contributors()));
    }

    private static void add(List<TensorSpec> specs, IntToLongFunction words, List<Tensor> out) {
        int at = 0;
        for (TensorSpec spec : specs) {
            out.add(Tensor.of(
                    spec, IntStream.range(at, at + spec.size()).mapToLong(words).toArray()));
            at += spec.size();
        }
    }

    private static long size(List<TensorSpec> specs) {
        return specs.stream().mapToLong(TensorSpec::size).sum();
    }

    /** One site's tensors, laid out as the sum needs them, and checked before anything is sent. */
    private final class Own {
        private final Federation.Contribution floats;
        private final long weight;
        private final Map<String, Tensor> byName = new HashMap<>();

        Own(Part part) {
            weight = part.weight();
            if (weight < 0 || weight >= WEIGHT_LIMIT) {
                throw new BadInput("a weight is from 0 to " + (WEIGHT_LIMIT - 1) + ", not " + weight);
            }
            part.tensors().forEach(tensor -> byName.put(tensor.name(), tensor));
            float[] values = new float[(int) size(TensorMean.this.floats)];
            int at = 0;
            for (TensorSpec spec : TensorMean.this.floats) {
                tensor(spec).copyTo(values, at);
                at += spec.size();
            }
            floats = new Federation.Contribution((double) weight, values, part.extras());
            for (TensorSpec spec : doubles) {
                words(List.of(spec))
                        .mapToDouble(Double::longBitsToDouble)
                        .forEach(value -> WeightedMean.requireFinite(spec.name(), value));
            }
        }

        double[] doubles(double share) {
            return words(doubles)
                    .mapToDouble(bits -> Double.longBitsToDouble(bits) * share)
                    .toArray();
        }

        void writeIntegers(int[] slots, int offset) {
            long[] values = words(integers).toArray();
            for (int i = 0; i < values.length; i++) {
                PRODUCT.write(
                        BigInteger.valueOf(values[i]).multiply(BigInteger.valueOf(weight)),
                        slots,
                        offset + i * PRODUCT.count());
            }
        }

        private LongStream words(List<TensorSpec> specs) {
            return specs.stream()
                    .flatMapToLong(spec -> IntStream.range(0, spec.size()).mapToLong(tensor(spec)::word));
        }

        private Tensor tensor(TensorSpec spec) {
            return Objects.requireNonNull(byName.get(spec.name()), spec.name());
        }
    }
}
