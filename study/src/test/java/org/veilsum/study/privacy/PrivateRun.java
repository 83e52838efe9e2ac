package org.veilsum.study.privacy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Mode;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Program;
import org.veilsum.protocol.Quorum;
import org.veilsum.protocol.Request;
import org.veilsum.protocol.SecureSum;
import org.veilsum.protocol.Sum;
import org.veilsum.protocol.Terms;
import org.veilsum.protocol.channel.InProcess;
import org.veilsum.protocol.plain.Plain;
import org.veilsum.protocol.run.LocalRun;
import org.veilsum.study.Plan;
import org.veilsum.study.SiteData;
import org.veilsum.study.StudyProgram;
import org.veilsum.study.file.Study;
import org.veilsum.study.results.Outcome;

/** A private study under the plain protocol with seeded noise. Sites are named s0, s1 and so on. */
final class PrivateRun {
    final LocalRun run;
    /** What the coordinator read, in order. */
    final List<Sum> sums = new ArrayList<>();

    BiPredicate<PartyId, Request> leaves = (_, _) -> false;
    private final Map<PartyId, RecordingLedger> ledgers = new ConcurrentHashMap<>();
    private final Plan plan;
    private final List<SiteData> data;
    private final List<PartyId> sites;
    private final int seed;

    PrivateRun(Plan plan, List<SiteData> data, int seed) {
        this.plan = plan;
        this.data = data;
        this.seed = seed;
        sites = IntStream.range(0, data.size())
                .mapToObj(i -> PartyId.site("s" + i))
                .toList();
        boolean waits = plan.study().protocol().dropouts() == Study.Dropouts.WAIT;
        run = new LocalRun(plan.digest(), Mode.AUTO, Quorum.of(sites.size(), OptionalInt.empty(), 3), waits, sites);
    }

    PrivateRun(Study study, List<SiteData> data, int seed) {
        this(new Plan(study, Optional.empty()), data, seed);
    }

    RecordingLedger ledger(PartyId party) {
        return ledgers.computeIfAbsent(party, _ -> new RecordingLedger(seed + party.name()));
    }

    Outcome outcome() throws Abort {
        SortedMap<PartyId, Outcome> all = run.run(new InProcess(), _ -> new Plain(), this::watched, (_, _) -> {});
        return all.get(PartyId.COORDINATOR);
    }

    Program<Outcome> program(PartyId party) {
        Optional<SiteData> own = Optional.of(party).filter(PartyId::isSite).map(site -> data.get(sites.indexOf(site)));
        return new StudyProgram(plan, party, own, ledger(party), _ -> {});
    }

    /** All that the first site would send if it had these rows and this ledger, and the sums were those of the run. */
    List<int[]> replay(SiteData own, Ledger ledger) throws Abort {
        List<int[]> sent = new ArrayList<>();
        new StudyProgram(plan, sites.getFirst(), Optional.of(own), ledger, _ -> {})
                .run(
                        answering((_, input) -> {
                            sent.add(input.get());
                            return sums.get(sent.size() - 1);
                        }),
                        Optional.empty());
        return sent;
    }

    private Program<Outcome> watched(PartyId party) {
        return (real, checkpoint) -> program(party)
                .run(
                        answering((request, input) -> {
                            if (leaves.test(party, request)) {
                                throw new Abort(Abort.Reason.STOPPED, "gone");
                            }
                            Sum sum = real.sum(request, input).orElseThrow();
                            if (!party.isSite()) {
                                sums.add(sum);
                            }
                            return sum;
                        }),
                        checkpoint);
    }

    private interface Answer {
        Sum to(Request request, Supplier<int[]> input) throws Abort;
    }

    private SecureSum answering(Answer answer) {
        return new SecureSum() {
            @Override
            public Terms terms() {
                return run.terms();
            }

            @Override
            public Optional<Sum> sum(Request request, Supplier<int[]> input) throws Abort {
                return Optional.of(answer.to(request, input));
            }

            @Override
            public void checkpoint(byte[] state) {}
        };
    }
}
