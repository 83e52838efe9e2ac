package org.veilsum.protocol.paillier;

import java.util.List;
import org.veilsum.protocol.Mode;
import org.veilsum.protocol.testing.ProtocolConformance;
import org.veilsum.protocol.testing.Subject;

class PaillierHybridTest extends ProtocolConformance {
    @Override
    protected Subject subject() {
        return Dealt.subject(Mode.HYBRID, Dealt.SMALL, List.of(1, 2047, 2048, 2049));
    }

    @Override
    protected int faultSeeds() {
        return 6;
    }
}
