package org.veilsum.protocol.lattice;

import java.util.function.ToLongFunction;
import org.veilsum.crypto.lattice.Parameters;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Mode;
import org.veilsum.protocol.round.CoordinatorEpoch;
import org.veilsum.protocol.round.Epoch;
import org.veilsum.protocol.round.Protocol;
import org.veilsum.protocol.round.SiteEpoch;

/** Threshold ring-LWE encryption with no dealer. The coordinator learns the sum. */
public final class ThresholdLattice implements Protocol {
    public static final String NAME = "threshold-lattice";

    private final ToLongFunction<Parameters> lifetime;

    public ThresholdLattice() {
        this(Parameters::lifetime);
    }

    /** With keys that wear out sooner than they need to. */
    ThresholdLattice(ToLongFunction<Parameters> lifetime) {
        this.lifetime = lifetime;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public boolean coordinatorLearnsSum() {
        return true;
    }

    /** Even one value fills a block of direct mode, which costs more than a mask and its key. */
    @Override
    public Mode fasterMode(int length) {
        return Mode.HYBRID;
    }

    @Override
    public SiteRole site(SiteEpoch epoch) throws Abort {
        Parameters parameters = parameters(epoch);
        Sharing sharing = new Sharing(epoch, parameters);
        KeyCeremony.Keys keys = new KeyCeremony(epoch, parameters).join(epoch, sharing);
        Wear wear = new Wear(lifetime.applyAsLong(parameters));
        return isDirect(epoch) ? new DirectSite(epoch, keys, wear) : new HybridSite(epoch, sharing, keys, wear);
    }

    @Override
    public CoordinatorRole coordinator(CoordinatorEpoch epoch) throws Abort {
        Parameters parameters = parameters(epoch);
        new KeyCeremony(epoch, parameters).relay(epoch.channel());
        Wear wear = new Wear(lifetime.applyAsLong(parameters));
        return isDirect(epoch) ? new DirectCoordinator(epoch, wear) : new HybridCoordinator(epoch, wear);
    }

    private static boolean isDirect(Epoch epoch) {
        return epoch.terms().mode() == Mode.DIRECT;
    }

    private static Parameters parameters(Epoch epoch) {
        return isDirect(epoch) ? Parameters.forVectors() : Parameters.forKeys();
    }
}
