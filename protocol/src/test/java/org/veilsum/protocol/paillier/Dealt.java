package org.veilsum.protocol.paillier;

import java.util.List;
import java.util.Set;
import org.veilsum.crypto.Malformed;
import org.veilsum.crypto.residue.SafeModulus;
import org.veilsum.protocol.Mode;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.run.LocalRun;
import org.veilsum.protocol.testing.Subject;

/** Threshold Paillier after its dealer has been, as a subject for tests over any link. */
public final class Dealt {
    /** Holds 17 values of 30 bits in a block. */
    public static final SafeModulus SMALL = SafeModulus.generate(512);

    private Dealt() {}

    public static Subject subject(Mode mode, SafeModulus modulus, List<Integer> lengths) {
        return new Subject(mode, Set.of(PartyId.DEALER), run -> cast(deal(run, modulus)), lengths);
    }

    static LocalRun.Cast cast(Deal deal) {
        return party -> party.isSite()
                ? ThresholdPaillier.atSite(deal.key().modulus().bits())
                : ThresholdPaillier.atCoordinator(deal);
    }

    static Deal deal(LocalRun run, SafeModulus modulus) {
        try {
            return Deal.make(run.terms(), run.identity(PartyId.DEALER), modulus);
        } catch (Malformed e) {
            throw new AssertionError(e);
        }
    }
}
