package org.veilsum.study.sum;

import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.veilsum.learning.BadInput;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Cohort;
import org.veilsum.protocol.Request;
import org.veilsum.protocol.SecureSum;
import org.veilsum.protocol.Sum;

/**
 * A sum of doubles that is exact up to one rounding. Values travel in the usual range, with two flags; in the rare case
 * that this was not enough, the totals concerned are summed again, over the same sites, in a form that holds any double.
 */
final class Reals {
    private static final int TOO_LARGE = 0;
    private static final int INEXACT = 1;
    private static final int FLAGS = 2;

    /** At or above this, what the usual range cuts off at all sites together is below a thousandth of a rounding. */
    private static final double SAFE_TOTAL = 0x1p-29;

    private Reals() {}

    static int slots(int length) {
        return Math.toIntExact(FLAGS + (long) length * Digits.USUAL.count());
    }

    static void write(String label, double[] values, int[] slots, int offset) {
        for (int i = 0; i < values.length; i++) {
            if (!Double.isFinite(values[i])) {
                throw new BadInput("a value of this site's " + label + " is " + values[i] + ", so nothing was sent");
            }
            if (!Digits.USUAL.holds(values[i])) {
                slots[offset + TOO_LARGE] = 1;
            } else if (!Digits.USUAL.write(values[i], slots, offset + slots(i))) {
                slots[offset + INEXACT] = 1;
            }
        }
    }

    static double[] read(
            SecureSum sums, String label, int round, Sum sum, int offset, int length, Supplier<double[]> local)
            throws Abort {
        int[] slots = sum.values();
        double[] totals = new double[length];
        Arrays.setAll(totals, i -> Digits.USUAL.read(slots, offset + slots(i)));
        int[] doubtful = IntStream.range(0, length)
                .filter(i -> slots[offset + TOO_LARGE] > 0
                        || (slots[offset + INEXACT] > 0 && Math.abs(totals[i]) < SAFE_TOTAL))
                .toArray();
        if (doubtful.length == 0) {
            return totals;
        }
        int each = Digits.ANY.count();
        Request again = new Request(
                label, round, Math.multiplyExact(each, doubtful.length), Cohort.exactly(sum.contributors()));
        int[] wide = sums.sum(again, () -> {
                    double[] values = local.get();
                    int[] own = new int[again.length()];
                    for (int i = 0; i < doubtful.length; i++) {
                        Digits.ANY.write(values[doubtful[i]], own, each * i);
                    }
                    return own;
                })
                .orElseThrow()
                .values();
        for (int i = 0; i < doubtful.length; i++) {
            totals[doubtful[i]] = Digits.ANY.read(wide, each * i);
            if (Double.isInfinite(totals[doubtful[i]])) {
                throw new BadInput(
                        "a total of the " + label + " is beyond 1.8e308, the largest number there is room for");
            }
        }
        return totals;
    }
}
