package org.veilsum.protocol.paillier;

import java.util.List;
import org.veilsum.protocol.Mode;
import org.veilsum.protocol.testing.ProtocolConformance;
import org.veilsum.protocol.testing.Subject;

class PaillierDirectTest extends ProtocolConformance {
    @Override
    protected Subject subject() {
        return Dealt.subject(Mode.DIRECT, Dealt.SMALL, List.of(1, 16, 17, 18, 52, 200));
    }

    @Override
    protected int faultSeeds() {
        return 30;
    }
}
