package org.veilsum.study;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Cohort;
import org.veilsum.protocol.PartyId;
import org.veilsum.study.sum.Federation;
import org.veilsum.study.sum.Federation.Summed;
import org.veilsum.study.train.StateReader;
import org.veilsum.study.train.StateWriter;

/**
 * The sums that come before training, and Newton's. The first one fixes the set of sites and the rest keep to it, since statistics
 * over two sets would give away their difference. Every checkpoint holds the totals, so code that is written in these sums
 * runs again unchanged after a restart, and a site that joins late inherits them.
 */
public final class Pool {
    private interface Summing {
        Optional<Summed<double[]>> over(Cohort cohort) throws Abort;
    }

    private final Federation federation;
    private final List<double[]> totals = new ArrayList<>();
    private List<String> sites = List.of();
    private int next;

    Pool(Federation federation) {
        this.federation = federation;
    }

    /** The names of the sites whose rows are in these sums; none before the first. */
    public List<String> sites() {
        return sites;
    }

    public long[] counts(String label, int length, Supplier<long[]> own) throws Abort {
        double[] counts = sum(cohort -> federation
                .counts(label, 0, cohort, length, own)
                .map(sum -> new Summed<>(
                        Arrays.stream(sum.values()).asDoubleStream().toArray(), sum.contributors())));
        return Arrays.stream(counts).mapToLong(Math::round).toArray();
    }

    public double[] totals(String label, int length, Supplier<double[]> own) throws Abort {
        return totals(label, 0, length, own);
    }

    double[] totals(String label, int round, int length, Supplier<double[]> own) throws Abort {
        return length == 0 ? new double[0] : sum(cohort -> federation.totals(label, round, cohort, length, own));
    }

    /** Whether the next sum's totals come from a checkpoint. */
    boolean replaying() {
        return next < totals.size();
    }

    private double[] sum(Summing summing) throws Abort {
        if (!replaying()) {
            Cohort cohort = sites.isEmpty()
                    ? federation.everyone()
                    : Cohort.exactly(sites.stream().map(PartyId::site).toList());
            Summed<double[]> sum = summing.over(cohort).orElseThrow();
            sites = sum.contributors().stream().map(PartyId::name).toList();
            totals.add(sum.values());
        }
        return totals.get(next++).clone();
    }

    void write(StateWriter out) {
        out.texts(sites).list(totals, out::doubles);
    }

    void read(StateReader in) {
        sites = in.texts();
        totals.addAll(in.list(in::doubles));
    }
}
