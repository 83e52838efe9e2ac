package org.veilsum.app.link;

import static org.veilsum.protocol.masterkey.TestPrimes.SMALL;
import static org.veilsum.protocol.masterkey.TestPrimes.SMALL_BITS;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.veilsum.protocol.Mode;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.attestation.AttestationPolicy;
import org.veilsum.protocol.attestation.SimulatedPlatform;
import org.veilsum.protocol.channel.Network;
import org.veilsum.protocol.enclave.EnclaveProtocol;
import org.veilsum.protocol.functional.Functional;
import org.veilsum.protocol.lattice.ThresholdLattice;
import org.veilsum.protocol.paillier.Dealt;
import org.veilsum.protocol.plain.Plain;
import org.veilsum.protocol.testing.Conformance;
import org.veilsum.protocol.testing.Subject;
import org.veilsum.protocol.twoserver.TwoServer;

class ConformanceOverGrpcTest {
    static final Subject PLAIN = new Subject(Mode.AUTO, Set.of(), _ -> _ -> new Plain(), List.of(1, 262_145));

    private static final List<Integer> LENGTHS = List.of(1, 40);

    private static Subject lattice(Mode mode) {
        return new Subject(mode, Set.of(), _ -> _ -> new ThresholdLattice(), List.of(1, 300_000));
    }

    private static Subject enclave(Mode mode) {
        return new Subject(
                mode,
                Set.of(),
                _ -> party -> switch (party.role()) {
                    case SITE -> EnclaveProtocol.forSite(SMALL_BITS, AttestationPolicy.simulated(), _ -> {});
                    case ENCLAVE -> EnclaveProtocol.forEnclave(SMALL_BITS, new SimulatedPlatform(), () -> SMALL);
                    default -> EnclaveProtocol.forCoordinator(SMALL_BITS);
                },
                LENGTHS);
    }

    private static Subject twoServer(Mode mode) {
        return new Subject(
                mode,
                Set.of(PartyId.HELPER),
                run -> party -> party.equals(PartyId.HELPER)
                        ? TwoServer.forHelper(SMALL_BITS, run.identity(party), () -> SMALL)
                        : TwoServer.forMember(SMALL_BITS),
                LENGTHS);
    }

    private static Subject functional(Mode mode) {
        return new Subject(mode, Set.of(), _ -> _ -> new Functional(Functional.Variant.FAST), LENGTHS);
    }

    private static Subject paillier(Mode mode) {
        return Dealt.subject(mode, SMALL, LENGTHS);
    }

    abstract static class OverGrpc extends Conformance {
        @TempDir
        Path spool;

        private final Subject subject;

        OverGrpc(Subject subject) {
            this.subject = subject;
        }

        @Override
        protected Subject subject() {
            return subject;
        }

        @Override
        protected Network network() {
            return new Loopback(spool, Loopback.NO_MEMORY, Optional.empty());
        }
    }

    @Nested
    class InTheClear extends OverGrpc {
        InTheClear() {
            super(PLAIN);
        }
    }

    @Nested
    @Tag("full")
    class LatticeDirect extends OverGrpc {
        LatticeDirect() {
            super(lattice(Mode.DIRECT));
        }
    }

    @Nested
    class LatticeHybrid extends OverGrpc {
        LatticeHybrid() {
            super(lattice(Mode.HYBRID));
        }
    }

    @Nested
    @Tag("full")
    class EnclaveDirect extends OverGrpc {
        EnclaveDirect() {
            super(enclave(Mode.DIRECT));
        }
    }

    @Nested
    @Tag("full")
    class EnclaveHybrid extends OverGrpc {
        EnclaveHybrid() {
            super(enclave(Mode.HYBRID));
        }
    }

    @Nested
    @Tag("full")
    class TwoServerDirect extends OverGrpc {
        TwoServerDirect() {
            super(twoServer(Mode.DIRECT));
        }
    }

    @Nested
    @Tag("full")
    class TwoServerHybrid extends OverGrpc {
        TwoServerHybrid() {
            super(twoServer(Mode.HYBRID));
        }
    }

    @Nested
    @Tag("full")
    class FunctionalDirect extends OverGrpc {
        FunctionalDirect() {
            super(functional(Mode.DIRECT));
        }
    }

    @Nested
    @Tag("full")
    class FunctionalHybrid extends OverGrpc {
        FunctionalHybrid() {
            super(functional(Mode.HYBRID));
        }
    }

    @Nested
    @Tag("full")
    class PaillierDirect extends OverGrpc {
        PaillierDirect() {
            super(paillier(Mode.DIRECT));
        }
    }

    @Nested
    @Tag("full")
    class PaillierHybrid extends OverGrpc {
        PaillierHybrid() {
            super(paillier(Mode.HYBRID));
        }
    }
}
