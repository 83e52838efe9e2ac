package org.veilsum.study.sum;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.veilsum.learning.BadInput;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Cohort;
import org.veilsum.protocol.Cores;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Request;
import org.veilsum.protocol.SecureSum;
import org.veilsum.protocol.Sum;

/** One weighted mean. Each site multiplies by its share of the weight, so the sum is no larger than the largest input. */
final class WeightedMean {
    private final SecureSum sums;
    private final String label;
    private final int round;
    private final List<Segment> segments;
    private final int extras;
    private final Supplier<Federation.Contribution> local;
    private final Scales scales;
    /** Where each segment starts, and where the last one ends. */
    private final int[] starts;

    private float @Nullable [] largest;

    WeightedMean(
            SecureSum sums,
            String label,
            int round,
            List<Segment> segments,
            int extras,
            Supplier<Federation.Contribution> local) {
        this.sums = sums;
        this.label = label;
        this.round = round;
        this.segments = segments;
        this.extras = extras;
        this.local = local;
        scales = new Scales(sums.terms().sites().size());
        starts = new int[segments.size() + 1];
        for (int i = 0; i < segments.size(); i++) {
            starts[i + 1] = Math.addExact(starts[i], segments.get(i).length());
        }
    }

    /** Further slots that travel at the end of the upload, so that they are summed over the same sites or not at all. */
    record Annex(int slots, Filler filler) {
        static final Annex NONE = new Annex(0, (_, _, _) -> {});
    }

    @FunctionalInterface
    interface Filler {
        void fill(double share, int[] slots, int offset);
    }

    /** The mean, and the sum that it came from, with the annex after the floats. */
    record Outcome(Federation.Mean mean, Sum sum) {}

    Optional<Outcome> over(Cohort cohort, Annex annex) throws Abort {
        int marks = scales.slots(segments.size());
        int length = starts[segments.size()];
        while (true) {
            Request survey = new Request("weights and scales", round, marks + Reals.slots(1 + extras), cohort);
            Sum agreed = sums.sum(survey, () -> survey(survey.length(), marks)).orElse(null);
            if (agreed == null) {
                return Optional.empty();
            }
            double[] totals = Reals.read(sums, survey.label(), round, agreed, marks, 1 + extras, this::numbers);
            double weight = totals[0];
            if (weight <= 0) {
                throw new BadInput(
                        "the sites that remain have no weight between them, so there is no mean of the " + label);
            }
            double[] scale = new double[segments.size()];
            Arrays.setAll(scale, i -> scales.scale(i, agreed.values()));

            SortedSet<PartyId> sites = agreed.contributors();
            Cohort same = cohort.ifAbsent() == Cohort.IfAbsent.WAIT ? cohort : Cohort.allOrNone(sites);
            Request request = new Request(label, round, Math.max(1, Math.addExact(length, annex.slots())), same);
            Sum sum = sums.sum(request, () -> upload(request.length(), weight, scale, annex))
                    .orElse(null);
            if (sum != null) {
                float[] mean = new float[length];
                Cores.forEach(
                        scale.length,
                        i -> FixedPoint.restore(sum.values(), starts[i], starts[i + 1], 1 / scale[i], mean));
                double[] summed = Arrays.copyOfRange(totals, 1, totals.length);
                return Optional.of(new Outcome(new Federation.Mean(mean, weight, summed, sites), sum));
            }
            if (cohort.ifAbsent() == Cohort.IfAbsent.CANCEL) {
                return Optional.empty();
            }
        }
    }

    static void requireFinite(String tensor, double value) {
        if (!Double.isFinite(value)) {
            throw new BadInput("tensor '" + tensor + "' holds " + (Double.isNaN(value) ? "NaN" : "infinity")
                    + ", so nothing was sent");
        }
    }

    private double[] numbers() {
        Federation.Contribution own = local.get();
        if (own.weight() < 0 || own.extras().length != extras || own.values().length != starts[segments.size()]) {
            throw new IllegalArgumentException("a contribution to the " + label + " does not have the agreed form");
        }
        double[] numbers = new double[1 + extras];
        numbers[0] = own.weight();
        System.arraycopy(own.extras(), 0, numbers, 1, extras);
        return numbers;
    }

    private int[] survey(int length, int marks) {
        int[] slots = new int[length];
        double[] numbers = numbers();
        float[] magnitudes = largest();
        Reals.write(label, numbers, slots, marks);
        for (int i = 0; numbers[0] > 0 && i < magnitudes.length; i++) {
            scales.mark(i, magnitudes[i], slots);
        }
        return slots;
    }

    private int[] upload(int length, double totalWeight, double[] scale, Annex annex) {
        Federation.Contribution own = local.get();
        double share = own.weight() / totalWeight;
        float[] magnitudes = largest();
        int[] slots = new int[length];
        annex.filler().fill(share, slots, own.values().length);
        Cores.forEach(scale.length, i -> {
            if (share > 1 || (share > 0 && magnitudes[i] * scale[i] >= Scales.limit())) {
                throw new BadInput("tensor '" + segments.get(i).name() + "' changed after its scale was agreed");
            }
            FixedPoint.round(own.values(), starts[i], starts[i + 1], share * scale[i], slots);
        });
        return slots;
    }

    private float[] largest() {
        if (largest == null) {
            float[] values = local.get().values();
            float[] found = new float[segments.size()];
            Cores.forEach(found.length, i -> found[i] = FixedPoint.largest(values, starts[i], starts[i + 1]));
            for (int i = 0; i < found.length; i++) {
                requireFinite(segments.get(i).name(), found[i]);
            }
            largest = found;
        }
        return largest;
    }
}
