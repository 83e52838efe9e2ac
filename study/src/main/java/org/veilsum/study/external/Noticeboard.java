package org.veilsum.study.external;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.veilsum.learning.BadInput;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Cohort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Request;
import org.veilsum.protocol.Sum;
import org.veilsum.study.sum.Federation;

/**
 * Shows each site's short notice, such as its tensors' names, to all who read the sums and to nobody else. Every site
 * has slots of its own, which the others leave at zero. A coordinator that reads no sums sees only the rough size.
 */
record Noticeboard(Federation federation, PartyId self) {
    private static final int MAX_BYTES = 4 << 20;
    private static final int SLOT_BYTES = 3;
    private static final int PAGE_SLOTS = 256;

    /** The notice of each site that was there throughout. */
    SortedMap<PartyId, byte[]> share(String label, int round, Cohort cohort, Supplier<byte[]> notice) throws Abort {
        List<PartyId> sites = federation.sums().terms().sites();
        int place = sites.indexOf(self);
        Sum sizes = sum(new Request("size of the " + label, round, sites.size(), cohort), () -> {
            int[] slots = new int[sites.size()];
            slots[place] = notice.get().length;
            if (slots[place] > MAX_BYTES) {
                throw new BadInput("the " + label + " take more than " + (MAX_BYTES >> 20) + " MiB");
            }
            return slots;
        });
        int longest = 1;
        for (int size : sizes.values()) {
            Abort.check(size >= 0 && size <= MAX_BYTES, "a site gave an impossible size for its " + label);
            longest = Math.max(longest, size);
        }
        int width = Math.ceilDiv(longest, SLOT_BYTES * PAGE_SLOTS) * PAGE_SLOTS;
        Request request = new Request(label, round, width * sites.size(), federation.among(sizes.contributors()));
        Sum board = sum(request, () -> {
            byte[] bytes = notice.get();
            if (bytes.length != sizes.values()[place]) {
                throw new BadInput("the " + label + " have changed since this site stopped, half-way through sending"
                        + " them. Start the earlier trainer once more.");
            }
            int[] slots = new int[request.length()];
            for (int i = 0; i < bytes.length; i++) {
                slots[place * width + i / SLOT_BYTES] |= Byte.toUnsignedInt(bytes[i]) << (i % SLOT_BYTES * Byte.SIZE);
            }
            return slots;
        });
        SortedMap<PartyId, byte[]> notices = new TreeMap<>();
        for (PartyId site : board.contributors()) {
            int at = sites.indexOf(site);
            byte[] bytes = new byte[sizes.values()[at]];
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = (byte) (board.values()[at * width + i / SLOT_BYTES] >> (i % SLOT_BYTES * Byte.SIZE));
            }
            notices.put(site, bytes);
        }
        return notices;
    }

    private Sum sum(Request request, Supplier<int[]> input) throws Abort {
        return federation.sums().sum(request, input).orElseThrow();
    }
}
