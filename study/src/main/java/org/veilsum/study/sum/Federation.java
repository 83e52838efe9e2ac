package org.veilsum.study.sum;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Cohort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Request;
import org.veilsum.protocol.SecureSum;
import org.veilsum.protocol.Sum;

/**
 * The sums that a study is written in. Each takes this site's values as a supplier, under the rules of {@link
 * SecureSum#sum}, and gives every party the same bits. A result is empty only for an {@link Cohort#allOrNone} cohort.
 */
public final class Federation {
    /** What was summed, and over whom. */
    public record Summed<T>(T values, SortedSet<PartyId> contributors) {}

    /**
     * A site's part in a mean.
     *
     * @param extras further numbers, such as its loss, that are summed exactly and unweighted at no extra cost
     */
    public record Contribution(double weight, float[] values, double... extras) {}

    /** A weighted mean, the total weight, and the totals of the extras. */
    public record Mean(float[] values, double weight, double[] extras, SortedSet<PartyId> contributors) {}

    private final SecureSum sums;

    public Federation(SecureSum sums) {
        this.sums = sums;
    }

    /** The raw sum of 30-bit slots, and checkpoints. */
    public SecureSum sums() {
        return sums;
    }

    /** These sites, waited for or not as the study's terms say. */
    public Cohort among(Collection<PartyId> sites) {
        return sums.terms().waits() ? Cohort.exactly(sites) : Cohort.anyOf(sites);
    }

    public Cohort everyone() {
        return among(sums.terms().sites());
    }

    /** Sums whole numbers of either sign, each below 2^44 in magnitude. */
    public Optional<Summed<long[]>> counts(String label, int round, Cohort cohort, int length, Supplier<long[]> local)
            throws Abort {
        return integers(
                        label,
                        round,
                        cohort,
                        length,
                        Digits.BITS * Digits.COUNT.count(),
                        () -> Arrays.stream(local.get())
                                .mapToObj(BigInteger::valueOf)
                                .toList())
                .map(sum -> new Summed<>(
                        sum.values().stream()
                                .mapToLong(BigInteger::longValueExact)
                                .toArray(),
                        sum.contributors()));
    }

    /** Sums whole numbers of either sign, each below 2^bits in magnitude. */
    public Optional<Summed<List<BigInteger>>> integers(
            String label, int round, Cohort cohort, int length, int bits, Supplier<List<BigInteger>> local)
            throws Abort {
        Digits digits = new Digits(0, Math.ceilDiv(bits, Digits.BITS));
        Request request = new Request(label, round, Math.multiplyExact(length, digits.count()), cohort);
        return sums.sum(request, () -> {
                    List<BigInteger> values = local.get();
                    int[] slots = new int[values.size() * digits.count()];
                    for (int i = 0; i < values.size(); i++) {
                        digits.write(values.get(i), slots, i * digits.count());
                    }
                    return slots;
                })
                .map(sum -> new Summed<>(
                        IntStream.range(0, length)
                                .mapToObj(i -> digits.units(sum.values(), i * digits.count()))
                                .toList(),
                        sum.contributors()));
    }

    /** Sums any finite doubles, exactly up to one rounding of each total. Each takes eight slots. */
    public Optional<Summed<double[]>> totals(
            String label, int round, Cohort cohort, int length, Supplier<double[]> local) throws Abort {
        Supplier<double[]> own = new Lazy<>(local);
        Request request = new Request(label, round, Reals.slots(length), cohort);
        Optional<Sum> sum = sums.sum(request, () -> {
            int[] slots = new int[Reals.slots(own.get().length)];
            Reals.write(label, own.get(), slots, 0);
            return slots;
        });
        return sum.isEmpty()
                ? Optional.empty()
                : Optional.of(new Summed<>(
                        Reals.read(sums, label, round, sum.get(), 0, length, own),
                        sum.get().contributors()));
    }

    /**
     * The weighted mean of finite floats, to within 1e-6 of the largest magnitude among each segment's inputs.
     *
     * <p>A small sum first settles the total weight and the scales. If a site is then lost before it uploads, and the
     * cohort lets the study go on, both are settled again among the rest. Nothing is carried from one mean to the next.
     */
    public Optional<Mean> mean(
            String label, int round, Cohort cohort, List<Segment> segments, int extras, Supplier<Contribution> local)
            throws Abort {
        return new WeightedMean(sums, label, round, segments, extras, new Lazy<>(local))
                .over(cohort, WeightedMean.Annex.NONE)
                .map(WeightedMean.Outcome::mean);
    }
}
