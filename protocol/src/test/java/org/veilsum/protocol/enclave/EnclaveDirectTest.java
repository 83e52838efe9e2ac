package org.veilsum.protocol.enclave;

import java.util.List;
import org.veilsum.protocol.Mode;
import org.veilsum.protocol.Sum;
import org.veilsum.protocol.masterkey.TestPrimes;
import org.veilsum.protocol.round.Shape;

class EnclaveDirectTest extends EnclaveConformance {
    /** With 8 values of salt, the lengths lie around a block of 17, a group of 170 and a chunk of 2,720. */
    EnclaveDirectTest() {
        super(
                Mode.DIRECT,
                new DirectCarrier(TestPrimes.SMALL.modulus(), new Shape(3 + 8, Sum.BITS)),
                List.of(1, 8, 9, 10, 162, 163, 2711, 2712, 2713));
    }
}
