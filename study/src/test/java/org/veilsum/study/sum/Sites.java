package org.veilsum.study.sum;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Supplier;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Event;
import org.veilsum.protocol.Mode;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Program;
import org.veilsum.protocol.Request;
import org.veilsum.protocol.SecureSum;
import org.veilsum.protocol.Sum;
import org.veilsum.protocol.Terms;
import org.veilsum.protocol.channel.InProcess;
import org.veilsum.protocol.plain.Plain;
import org.veilsum.protocol.run.LocalRun;
import org.veilsum.protocol.testing.Subject;

/** Runs one program at several sites under the plain protocol. */
final class Sites {
    interface Work<R> {
        R run(Federation federation, int site) throws Abort;
    }

    final List<Event> events = new CopyOnWriteArrayList<>();
    private final LocalRun run;
    private final Map<Integer, String> leavers = new HashMap<>();

    Sites(int count, boolean waits) {
        run = new Subject(Mode.AUTO, Set.of(), null, List.of()).newRun(count, count / 2 + 1, waits);
    }

    /** The site vanishes when it is first asked for a sum with this label. */
    Sites losing(int site, String label) {
        leavers.put(site, label);
        return this;
    }

    /** The coordinator's result. Sites are numbered from 0, and the coordinator is -1. */
    <R> R run(Work<R> work) throws Abort {
        Function<PartyId, Program<R>> programs = party -> (sums, _) -> {
            int site = sums.terms().sites().indexOf(party);
            return work.run(new Federation(leaving(sums, leavers.get(site))), site);
        };
        return run.run(new InProcess(), _ -> new Plain(), programs, (party, event) -> {
                    if (!party.isSite()) {
                        events.add(event);
                    }
                })
                .get(PartyId.COORDINATOR);
    }

    private static SecureSum leaving(SecureSum sums, String label) {
        return new SecureSum() {
            @Override
            public Terms terms() {
                return sums.terms();
            }

            @Override
            public Optional<Sum> sum(Request request, Supplier<int[]> input) throws Abort {
                if (request.label().equals(label)) {
                    throw new Abort(Abort.Reason.STOPPED, "gone");
                }
                return sums.sum(request, input);
            }

            @Override
            public void checkpoint(byte[] state) {}
        };
    }
}
