package org.veilsum.protocol.enclave;

import java.util.List;
import java.util.SortedSet;
import java.util.concurrent.ConcurrentSkipListSet;
import org.veilsum.crypto.Malformed;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Sum;

/** The plain sum inside the enclave. Chunks may be added side by side, and no branch depends on a valid value. */
final class Tally {
    private final int[] sum;
    private final SortedSet<PartyId> refused = new ConcurrentSkipListSet<>();
    private volatile boolean overflowed;

    Tally(int length) {
        sum = new int[length];
    }

    void add(List<PartyId> senders, List<Carrier.Contents> contents, int chunk, int start, int size) {
        long[] total = new long[size];
        int[] values = new int[size];
        for (int i = 0; i < senders.size(); i++) {
            try {
                contents.get(i).read(chunk, values, 0);
                if (!addInRange(total, values)) {
                    refused.add(senders.get(i));
                }
            } catch (Malformed e) {
                refused.add(senders.get(i));
            }
        }
        long outside = 0;
        for (int j = 0; j < total.length; j++) {
            outside |= (total[j] + Sum.LIMIT) >> Sum.BITS;
            sum[start + j] = (int) total[j];
        }
        if (outside != 0) {
            overflowed = true;
        }
    }

    /** The senders of whom any chunk did not decrypt, or held a value too large for a slot. */
    SortedSet<PartyId> refused() {
        return refused;
    }

    /** The sum, which is whole only if nobody was refused. */
    int[] sum() throws Abort {

        if (overflowed) {
            throw new Abort(Abort.Reason.MALFORMED, "the sum does not fit in its slots");
        }
        return sum;
    }

    private static boolean addInRange(long[] total, int[] values) {
        int outside = 0;
        for (int value : values) {
            outside |= (value + Sum.LIMIT) >> Sum.BITS;
        }
        for (int j = 0; j < values.length; j++) {
            total[j] += values[j];
        }
        return outside == 0;
    }
}
