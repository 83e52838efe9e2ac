package org.veilsum.protocol.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.veilsum.crypto.Hash;
import org.veilsum.protocol.Mode;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Quorum;
import org.veilsum.protocol.run.LocalRun;

/**
 * A protocol in one mode, as the conformance suite sees it.
 *
 * @param members the roster beside the sites: the helper or the dealer
 * @param cast builds each party's protocol for a run; it is asked again whenever a party restarts
 * @param lengths vector lengths to try: 1, and those around the protocol's block sizes
 */
public record Subject(Mode mode, Set<PartyId> members, Function<LocalRun, LocalRun.Cast> cast, List<Integer> lengths) {
    /** Sites are named site-001, site-002 and so on. */
    public static PartyId site(int number) {
        return PartyId.site("site-%03d".formatted(number));
    }

    public static List<PartyId> sites(int count) {
        return IntStream.rangeClosed(1, count).mapToObj(Subject::site).toList();
    }

    public LocalRun newRun(int sites, int threshold, boolean waits) {
        List<PartyId> roster = new ArrayList<>(sites(sites));
        roster.addAll(members);
        return new LocalRun(new byte[Hash.BYTES], mode, Quorum.of(sites, OptionalInt.of(threshold), 3), waits, roster);
    }
}
