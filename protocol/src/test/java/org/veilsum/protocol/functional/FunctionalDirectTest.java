package org.veilsum.protocol.functional;

import java.util.List;
import java.util.Set;
import org.veilsum.protocol.Mode;
import org.veilsum.protocol.testing.ProtocolConformance;
import org.veilsum.protocol.testing.Subject;

class FunctionalDirectTest extends ProtocolConformance {
    @Override
    protected Subject subject() {
        return new Subject(Mode.DIRECT, Set.of(), _ -> _ -> new Functional(Functional.Variant.FAST), List.of(1, 2, 40));
    }

    @Override
    protected int faultSeeds() {
        return 12;
    }
}
