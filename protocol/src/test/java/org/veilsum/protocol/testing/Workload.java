package org.veilsum.protocol.testing;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import org.veilsum.protocol.Cohort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Program;
import org.veilsum.protocol.Request;
import org.veilsum.protocol.Sum;
import org.veilsum.protocol.Terms;

/**
 * A program whose right answers are known. Each round has two sums, the second over exactly the first one's sites, and
 * ends in a checkpoint. Its result has a line for each sum: the contributors, "cancelled" or "wrong".
 */
public final class Workload {
    /** One site's value at one place. */
    @FunctionalInterface
    public interface Values {
        int at(PartyId site, int sum, int index, int limit);
    }

    public static final Values RANDOM = (site, sum, index, limit) -> new SplittableRandom(
                    site.name().hashCode() * 1_000_003L + ((long) sum << 40) + index * 7919L)
            .nextInt(-limit, limit + 1);
    public static final Values EXTREME = (_, _, index, limit) -> index % 2 == 0 ? limit : -limit;

    private final List<Integer> lengths;
    private final Values values;
    private final AtomicBoolean everWrong = new AtomicBoolean();

    /** One sum for each length. */
    public Workload(List<Integer> lengths, Values values) {
        this.lengths = lengths;
        this.values = values;
    }

    /** Whether any party was ever handed a wrong sum, even one that it later took back. */
    public boolean everWrong() {
        return everWrong.get();
    }

    public int[] input(PartyId site, int sum, int sites) {
        int[] input = new int[lengths.get(sum)];
        Arrays.setAll(input, index -> values.at(site, sum, index, (Sum.LIMIT - 1) / sites));
        return input;
    }

    public Program<List<String>> program(PartyId self) {
        return (sums, checkpoint) -> {
            List<String> lines = new ArrayList<>(checkpoint
                    .map(state ->
                            new String(state, StandardCharsets.UTF_8).lines().toList())
                    .orElse(List.of()));
            Terms terms = sums.terms();
            Cohort everyone = terms.waits() ? Cohort.exactly(terms.sites()) : Cohort.anyOf(terms.sites());
            Cohort cohort = everyone;
            for (int next = lines.size(); next < lengths.size(); next++) {
                int index = next;
                Request request = new Request("test values", index / 2, lengths.get(index), cohort);
                Optional<Sum> sum =
                        sums.sum(request, () -> input(self, index, terms.sites().size()));
                lines.add(sum.map(result -> judge(result, index, terms.sites().size()))
                        .orElse("cancelled"));
                if (index % 2 == 1) {
                    cohort = everyone;
                    sums.checkpoint(String.join("\n", lines).getBytes(StandardCharsets.UTF_8));
                } else if (!terms.waits()) {
                    cohort = Cohort.allOrNone(sum.orElseThrow().contributors());
                }
            }
            return lines;
        };
    }

    private String judge(Sum sum, int index, int sites) {
        int[] expected = new int[lengths.get(index)];
        for (PartyId site : sum.contributors()) {
            int[] input = input(site, index, sites);
            Arrays.setAll(expected, i -> expected[i] + input[i]);
        }
        if (Arrays.equals(expected, sum.values())) {
            return PartyId.names(sum.contributors());
        }
        everWrong.set(true);
        return "wrong";
    }
}
