package org.veilsum.study.train;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.veilsum.learning.model.Parameter;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Cohort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Request;
import org.veilsum.protocol.Sum;
import org.veilsum.study.file.Study;
import org.veilsum.study.sum.Federation;
import org.veilsum.study.sum.Lazy;
import org.veilsum.study.sum.Segment;

/**
 * One round in which each site contributes only a share of the parameters. Sites <em>register</em> for parameters; those
 * with at least k registrants are <em>called back</em>; sites <em>upload</em> just those, with zeros where they did not
 * register; and all <em>download</em> the mean over each parameter's registrants.
 *
 * <p>The upload is over exactly the sites that registered, or it is called off unopened. So a parameter with fewer than k
 * contributors never enters a sum, as long as the counts are true.
 */
final class SelectiveSharing {
    /** Who registered, how many did for each parameter, and for which this site did. */
    private record Register(List<PartyId> sites, int[] counts, Supplier<BitSet> own) {}

    private final Federation federation;
    private final Problem problem;
    private final LocalWork work;
    private final int round;
    private final int size;
    private final int least;
    private final int quota;

    SelectiveSharing(Federation federation, Problem problem, LocalWork work, int round) {
        this.federation = federation;
        this.problem = problem;
        this.work = work;
        this.round = round;
        size = problem.objective().network().size();
        least = problem.settings().leastContributors(federation.sums().terms().quorum());
        quota = (int) Math.max(1, Math.round(problem.settings().keys().share() * size));
    }

    Reply exchange() throws Abort {
        boolean largest = problem.settings().keys().selection() == Study.Selection.LARGEST;
        Optional<Reply> reply = upload(largest ? registerLargest() : registerDealt());
        while (reply.isEmpty()) {
            // Counting the same choices again without the lost site would show which were its own.
            reply = upload(registerDealt());
        }
        return reply.get();
    }

    /** The choice is public and owes nothing to the data, so there is only the roll to call. */
    private Register registerDealt() throws Abort {
        Cohort everyone = federation.everyone();
        List<PartyId> sites = List.copyOf(
                everyone.ifAbsent() == Cohort.IfAbsent.WAIT
                        ? everyone.sites()
                        : sum("roll call", 1, () -> new int[1]).contributors());
        BitSet[] chosen = Selection.dealt(
                size, quota, sites.size(), least, problem.settings().seed("selection", round));
        int[] counts = new int[size];
        for (BitSet site : chosen) {
            site.stream().forEach(j -> counts[j]++);
        }
        return new Register(sites, counts, () -> chosen[sites.indexOf(problem.self())]);
    }

    /** Which of its updates are largest says much about a site's rows, so only the counts are opened. */
    private Register registerLargest() throws Abort {
        Supplier<BitSet> own = new Lazy<>(() -> Selection.largest(work.update(), quota));
        int bits = Integer.SIZE
                - Integer.numberOfLeadingZeros(federation.sums().terms().sites().size());
        int packed = (Sum.BITS - 1) / bits;
        int length = Math.ceilDiv(size, packed);
        Sum sum = sum("registrations", length, () -> {
            int[] slots = new int[length];
            own.get().stream().forEach(j -> slots[j / packed] += 1 << (j % packed * bits));
            return slots;
        });
        int[] counts = IntStream.range(0, size)
                .map(j -> (sum.values()[j / packed] >> (j % packed * bits)) & ((1 << bits) - 1))
                .toArray();
        var register = new Register(List.copyOf(sum.contributors()), counts, own);
        check(register);
        return register;
    }

    /** The coordinator can alter a sum. This keeps it from calling every parameter, but not from moving counts about. */
    private void check(Register register) throws Abort {
        int sites = register.sites.size();
        Abort.check(
                IntStream.of(register.counts).asLongStream().sum() == (long) quota * sites,
                "the counts of registrations do not add up to " + quota + " for each site");
        if (register.sites.contains(problem.self())) {
            BitSet own = register.own.get();
            Abort.check(
                    IntStream.range(0, size)
                            .map(j -> register.counts[j] - (own.get(j) ? 1 : 0))
                            .allMatch(others -> others >= 0 && others < sites),
                    "the counts of registrations contradict this site's own choices");
        }
    }

    private Optional<Reply> upload(Register register) throws Abort {
        int[] called = IntStream.range(0, size)
                .filter(j -> register.counts[j] >= least)
                .toArray();
        List<Segment> segments = new ArrayList<>();
        for (Parameter parameter : problem.objective().network().parameters()) {
            segments.add(new Segment(parameter.name(), (int) IntStream.range(parameter.offset(), parameter.end())
                    .filter(j -> register.counts[j] >= least)
                    .count()));
        }
        Cohort exact =
                federation.sums().terms().waits() ? Cohort.exactly(register.sites) : Cohort.allOrNone(register.sites);
        return federation
                .mean("model updates", round, exact, segments, 1, () -> work.contribution(offer(register, called)))
                .map(mean -> download(Reply.of(mean), register, called));
    }

    private float[] offer(Register register, int[] called) {
        float[] update = work.update();
        BitSet own = register.own.get();
        float[] values = new float[called.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = own.get(called[i]) ? update[called[i]] : 0;
        }
        return values;
    }

    private Reply download(Reply overAll, Register register, int[] called) {
        float[] update = new float[size];
        for (int i = 0; i < called.length; i++) {
            update[called[i]] = overAll.update()[i] * register.sites.size() / register.counts[called[i]];
        }
        return new Reply(update, overAll.loss(), overAll.sites());
    }

    private Sum sum(String label, int length, Supplier<int[]> own) throws Abort {
        return federation
                .sums()
                .sum(new Request(label, round, length, federation.everyone()), own)
                .orElseThrow();
    }
}
