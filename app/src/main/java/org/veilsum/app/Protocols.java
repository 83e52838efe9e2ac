package org.veilsum.app;

import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.veilsum.learning.BadInput;
import org.veilsum.protocol.Mode;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.lattice.ThresholdLattice;
import org.veilsum.protocol.plain.Plain;
import org.veilsum.protocol.run.LocalRun;

/** The one list of protocols. */
public enum Protocols {
    THRESHOLD_LATTICE(ThresholdLattice.NAME),
    PLAIN(Plain.NAME);

    private final String label;

    Protocols(String label) {
        this.label = label;
    }

    /** A protocol as a study chooses it. {@code variant} is empty for the usual form. */
    public record Choice(Protocols protocol, Mode mode, String variant) {
        /** Parses the names that users write. */
        public static Choice of(String protocol, String mode, String variant) {
            return new Choice(named("protocol", protocol, values()), named("mode", mode, Mode.values()), variant);
        }

        /** What every output of a run in one process must say of this protocol. */
        public Optional<String> caveat() {
            return protocol == PLAIN ? Optional.of("Nothing was encrypted.") : Optional.empty();
        }

        @Override
        public String toString() {
            return protocol.toString();
        }

        /** The roster beside the sites. */
        public Set<PartyId> members() {
            return Set.of();
        }

        /** Every party's protocol, for a run in one process. */
        public LocalRun.Cast cast(LocalRun run, Consumer<String> progress) {
            return switch (protocol) {
                case THRESHOLD_LATTICE -> _ -> new ThresholdLattice();
                case PLAIN -> _ -> new Plain();
            };
        }
    }

    private static <T> T named(String kind, String name, T[] known) {
        return Arrays.stream(known)
                .filter(each -> each.toString().equalsIgnoreCase(name.strip()))
                .findAny()
                .orElseThrow(() ->
                        new BadInput("there is no " + kind + " '" + name + "'; choose from " + Arrays.toString(known)));
    }

    @Override
    public String toString() {
        return label;
    }
}
