package org.veilsum.study.privacy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.veilsum.crypto.Hash;
import org.veilsum.learning.privacy.Accountant;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Cohort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Quorum;
import org.veilsum.protocol.Request;
import org.veilsum.protocol.Sum;
import org.veilsum.study.file.Study;
import org.veilsum.study.results.Spending;
import org.veilsum.study.sum.Federation;
import org.veilsum.study.train.StateReader;
import org.veilsum.study.train.StateWriter;

/**
 * The only way out of a site in a private study. It also keeps the account that all parties share: what a site that
 * took part in every sum has spent. No sum can be called off, so that account never depends on who was there.
 */
final class NoisySums {
    /** Keeps the rounding of many small costs from adding up to more than the budget. */
    private static final double MARGIN = 1e-9;

    private static final double LEAST_SHARE = 0.02;

    /** A sum on its query's own scale, and the deviation of the noise in each of its values. */
    record Noised(double[] values, double noise, List<String> sites) {}

    private final Federation federation;
    private final Study.Privacy keys;
    private final Ledger ledger;
    private final double budget;
    private final int sites;
    private final int adders;
    private final SequencedMap<String, Double> spent = new LinkedHashMap<>();
    private final List<Noised> statistics = new ArrayList<>();
    private int next;

    /** A hash of the statistics handed out so far. The bounds, the design and each mechanism follow from them. */
    private byte[] known = new byte[0];

    NoisySums(Federation federation, Study.Privacy keys, Ledger ledger) {
        this.federation = federation;
        this.keys = keys;
        this.ledger = ledger;
        Quorum quorum = federation.sums().terms().quorum();
        sites = quorum.sites();
        int present = federation.sums().terms().waits() ? sites : quorum.contributors();
        // Even where none colludes with the coordinator, each site reads the sum and knows its own noise.
        adders = keys.mode() == Study.PrivacyMode.LOCAL ? 1 : present - Math.max(1, quorum.colluders());
        double whole = Accountant.rho(keys.epsilon(), keys.delta());
        ledger.reserve(whole);
        budget = whole * (1 - MARGIN);
    }

    int sites() {
        return sites;
    }

    double budget() {
        return budget;
    }

    double left() {
        return budget - total();
    }

    /** The deviation of the noise in a sum over all sites, for a sensitivity of 1 at this cost. */
    double noise(double rho) {
        return Math.sqrt(sites / (2 * rho * adders));
    }

    /** What it costs to bring the noise of a query down to this deviation, but no more than this share of the budget. */
    double cost(double sensitivity, double deviation, double cap) {
        double excess = sensitivity * noise(budget) / deviation;
        return Math.clamp(excess * excess, LEAST_SHARE, cap) * budget;
    }

    /** A sum before training. All are over the sites of the first, and are answered from the checkpoint if it has them. */
    Noised statistic(Query query, double rho, Supplier<double[]> own) throws Abort {
        Mechanism mechanism = allot(query, rho, 1, 1);
        if (next == statistics.size()) {
            Cohort cohort = statistics.isEmpty()
                    ? federation.everyone()
                    : Cohort.exactly(parties(statistics.getFirst().sites()));
            statistics.add(sum(mechanism, 0, new float[0], cohort, own));
        }
        Noised sum = statistics.get(next++);
        known = basis(new StateWriter().doubles(sum.values()).doubles(sum.noise()));
        return sum;
    }

    /**
     * Spends up to rho on so many sums of one query, all of which the study goes on to make.
     *
     * @param mostWeight the most that a site multiplies its noised values by
     */
    Mechanism allot(Query query, double rho, int times, int mostWeight) {
        var mechanism = Mechanism.of(query, rho / times, adders, (Sum.LIMIT - 1) / (sites * mostWeight));
        spent.merge(query.label(), times * mechanism.rho(), Double::sum);
        return mechanism;
    }

    /** A sum of values that each site works out from its rows, the statistics and this model, and from nothing else. */
    Noised sum(Mechanism mechanism, int round, float[] model, Supplier<double[]> own) throws Abort {
        return sum(mechanism, round, model, federation.everyone(), own);
    }

    Noised among(List<String> names, Mechanism mechanism, int round, float[] model, Supplier<double[]> own)
            throws Abort {
        return sum(mechanism, round, model, federation.among(parties(names)), own);
    }

    /** The weighted mean of vectors that each carry all their own noise. A weight is worked out from the noised vector. */
    Noised mean(Mechanism mechanism, int round, float[] model, Supplier<double[]> own, ToIntFunction<double[]> weigh)
            throws Abort {
        int length = mechanism.query().length();
        Sum sum = add(new Request(mechanism.query().label(), round, length + 1, federation.everyone()), () -> {
            int[] noised = release(mechanism, round, model, own.get());
            int weight = weigh.applyAsInt(divided(noised, length, mechanism.unit()));
            int[] slots = new int[length + 1];
            Arrays.setAll(slots, i -> i < length ? weight * noised[i] : weight);
            return slots;
        });
        return read(mechanism, sum, sum.values()[length]);
    }

    Spending spending() {
        return new Spending(keys, Accountant.epsilon(total(), keys.delta()), adders, new LinkedHashMap<>(spent));
    }

    void write(StateWriter out) {
        out.list(
                statistics,
                sum -> out.doubles(sum.values()).doubles(sum.noise()).texts(sum.sites()));
    }

    void read(StateReader in) {
        statistics.addAll(in.list(() -> new Noised(in.doubles(), in.doubles()[0], in.texts())));
    }

    private Noised sum(Mechanism mechanism, int round, float[] model, Cohort cohort, Supplier<double[]> own)
            throws Abort {
        var request =
                new Request(mechanism.query().label(), round, mechanism.query().length(), cohort);
        return read(mechanism, add(request, () -> release(mechanism, round, model, own.get())), 1);
    }

    private int[] release(Mechanism mechanism, int round, float[] model, double[] values) {
        return mechanism.release(values, round, basis(new StateWriter().floats(model)), ledger);
    }

    /** The history of sums would not do: its salt changes when a sum is redone, and a redo must stay free. */
    private byte[] basis(StateWriter more) {
        return Hash.of("privacy basis").add(known).add(more.done()).done();
    }

    private Sum add(Request request, Supplier<int[]> own) throws Abort {
        return federation.sums().sum(request, own).orElseThrow();
    }

    private static Noised read(Mechanism mechanism, Sum sum, int weight) {
        double divisor = mechanism.unit() * weight;
        return new Noised(
                divided(sum.values(), mechanism.query().length(), divisor),
                mechanism.sigma() * Math.sqrt(sum.contributors().size()) / divisor,
                sum.contributors().stream().map(PartyId::name).toList());
    }

    private static double[] divided(int[] slots, int length, double divisor) {
        return Arrays.stream(slots, 0, length)
                .mapToDouble(slot -> slot / divisor)
                .toArray();
    }

    private static List<PartyId> parties(List<String> names) {
        return names.stream().map(PartyId::site).toList();
    }

    private double total() {
        return spent.values().stream().reduce(0.0, Double::sum);
    }
}
