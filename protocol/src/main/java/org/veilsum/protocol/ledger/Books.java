package org.veilsum.protocol.ledger;

import java.util.List;
import java.util.function.Function;
import org.veilsum.crypto.lattice.Parameters;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Frames;
import org.veilsum.protocol.round.CoordinatorEpoch;
import org.veilsum.protocol.round.CoordinatorTurn;
import org.veilsum.protocol.round.SiteEpoch;
import org.veilsum.protocol.round.SiteTurn;

/** The points at which the protocol turns to the ledger. With the ledger off, each does nothing. */
public interface Books {
    Books OFF = new Books() {
        @Override
        public Site site(SiteEpoch epoch, Parameters parameters) {
            return new Site() {};
        }

        @Override
        public Coordinator coordinator(CoordinatorEpoch epoch, Parameters parameters) {
            return new Coordinator() {};
        }
    };

    /** A ciphertext of one block, as it is uploaded. */
    record Ciphertext(Frames c0, Frames c1) {}

    static Books atSite(Ledger.Finder finder) {
        return new Books() {
            @Override
            public Site site(SiteEpoch epoch, Parameters parameters) throws Abort {
                return new SiteBooks(epoch, parameters, finder);
            }
        };
    }

    static Books atCoordinator(Ledger ledger, Archive archive) {
        return new Books() {
            @Override
            public Coordinator coordinator(CoordinatorEpoch epoch, Parameters parameters) {
                return new CoordinatorBooks(epoch, parameters, ledger, archive);
            }
        };
    }

    default Site site(SiteEpoch epoch, Parameters parameters) throws Abort {
        throw new UnsupportedOperationException("these are not a site's books");
    }

    default Coordinator coordinator(CoordinatorEpoch epoch, Parameters parameters) {
        throw new UnsupportedOperationException("these are not the coordinator's books");
    }

    /** A site's books for one epoch. */
    interface Site {
        default void publishKey(byte[] publicPart) throws Abort {}

        /** The parts are those of the epoch's sites, in order. */
        default void checkKeys(List<byte[]> publicParts) throws Abort {}

        /** Comes before the upload. */
        default void record(SiteTurn turn, Ciphertext ciphertext) throws Abort {}

        /** Comes before the site decrypts the sum of these c0. */
        default void checkSum(SiteTurn turn, List<Frames> c0) throws Abort {}
    }

    /** The coordinator's books for one epoch. */
    interface Coordinator {
        default boolean isPublished(PartyId site, byte[] publicPart) throws Abort {
            return true;
        }

        default boolean isRecorded(CoordinatorTurn turn, PartyId site, Ciphertext ciphertext) throws Abort {
            return true;
        }

        /** Comes after the manifest is agreed, and before anyone is asked to decrypt. */
        default void commit(CoordinatorTurn turn, Function<PartyId, Ciphertext> uploads) throws Abort {}
    }
}
