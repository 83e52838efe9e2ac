package org.veilsum.app.local;

import java.util.Optional;
import java.util.function.Supplier;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Request;
import org.veilsum.protocol.SecureSum;
import org.veilsum.protocol.Sum;
import org.veilsum.protocol.Terms;

/** Passes everything on to a party's sums. A subclass watches what goes by. */
abstract class SumsView implements SecureSum {
    private final SecureSum sums;

    SumsView(SecureSum sums) {
        this.sums = sums;
    }

    @Override
    public Terms terms() {
        return sums.terms();
    }

    @Override
    public Optional<Sum> sum(Request request, Supplier<int[]> input) throws Abort {
        return sums.sum(request, input);
    }

    @Override
    public void checkpoint(byte[] state) {
        sums.checkpoint(state);
    }
}
