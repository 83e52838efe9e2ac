package org.veilsum.protocol.twoserver;

import java.util.List;
import org.veilsum.crypto.mask.Mask;
import org.veilsum.protocol.Mode;
import org.veilsum.protocol.round.Shape;

class TwoServerHybridTest extends TwoServerConformance {
    /** With 8 values of salt, the lengths lie around a block and a chunk of the mask. */
    TwoServerHybridTest() {
        super(Mode.HYBRID, new Shape(Mask.KEY_LENGTH, Mask.KEY_BITS), List.of(1, 2039, 2040, 2041, Mask.CHUNK - 7));
    }
}
