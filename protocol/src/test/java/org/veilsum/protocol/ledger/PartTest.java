package org.veilsum.protocol.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.veilsum.crypto.lattice.Aggregator;
import org.veilsum.crypto.lattice.Parameters;
import org.veilsum.crypto.mask.Mask;
import org.veilsum.crypto.ring.Packing;
import org.veilsum.protocol.Quorum;
import org.veilsum.protocol.channel.Frames;

class PartTest {
    private static final byte[] ID = new byte[32];

    private static byte[] sum(Part part, List<byte[]> messages) {
        Part.Total total = part.total();
        messages.forEach(message -> total.add(part.fromMessages(Frames.of(List.of(message)))));
        return total.sum();
    }

    @Test
    void theLedgersSumOfC0IsTheOneThatIsDecrypted() {
        Parameters parameters = Parameters.forKeys();
        Random random = new Random(1);
        List<byte[]> c0 = Stream.generate(() -> new byte[parameters.polynomialBytes()])
                .limit(5)
                .toList();
        c0.forEach(random::nextBytes);
        Part half = new Part(ID, parameters.fields(Mask.KEY_LENGTH).subList(0, 2), 0);
        assertThat(sum(half, c0)).isEqualTo(half.fromMessages(Frames.of(List.of(new Aggregator(parameters).add(c0)))));
    }

    @Test
    void maskedValuesKeepTheirOrderAndTheCarriesOfTheMostSites() {
        int count = 512 + 70;
        long[] values = new Random(2).longs(count, 0, 1L << 40).toArray();
        values[0] = (1L << 40) - 1;
        byte[] message = new byte[Mask.maskedBytes(count)];
        Packing.pack(values, count, 0, 40, message, 0);

        BigInteger expected = BigInteger.ZERO;
        for (long value : Arrays.copyOf(values, 640)) {
            expected = expected.shiftLeft(47).add(BigInteger.valueOf(value * Quorum.MAX_SITES));
        }
        Part bulk = new Part(ID, List.of(Mask.fields(count)), 0);
        assertThat(new BigInteger(1, sum(bulk, Collections.nCopies(Quorum.MAX_SITES, message))))
                .isEqualTo(expected);
    }
}
