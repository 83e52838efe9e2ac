package org.veilsum.app.local;

import java.util.Arrays;
import java.util.Iterator;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.veilsum.app.Protocols;
import org.veilsum.protocol.Mode;
import org.veilsum.protocol.Quorum;
import picocli.CommandLine.Option;

/** The options of a command that sums with no study file. */
final class SumOptions {
    @Option(
            names = "--protocol",
            paramLabel = "P",
            description = "One of ${COMPLETION-CANDIDATES}. Default: ${DEFAULT-VALUE}.",
            completionCandidates = Names.class)
    private String protocol = Protocols.THRESHOLD_LATTICE.toString();

    @Option(names = "--mode", paramLabel = "M", description = "auto, direct or hybrid. Default: ${DEFAULT-VALUE}.")
    private String mode = Mode.AUTO.toString();

    @Option(
            names = "--variant",
            paramLabel = "V",
            description = "pairing, for the functional protocol's published form.")
    private String variant = "";

    @Option(
            names = "--threshold",
            paramLabel = "T",
            description = "How many sites must sign and decrypt. Default: more than two thirds.")
    private @Nullable Integer threshold;

    @Option(
            names = "--min-sites",
            paramLabel = "N",
            description =
                    "The fewest sites in a sum. With 2, each can work out the other's values. Default: ${DEFAULT-VALUE}.")
    private int minSites = Quorum.DEFAULT_MIN_SITES;

    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Arrays.stream(Protocols.values()).map(Protocols::toString).iterator();
        }
    }

    Protocols.Choice protocol() {
        return Protocols.Choice.of(protocol, mode, variant);
    }

    Quorum quorum(int sites) {
        return Simulation.quorum(sites, threshold == null ? OptionalInt.empty() : OptionalInt.of(threshold), minSites);
    }
}
