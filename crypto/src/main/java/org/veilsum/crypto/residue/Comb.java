package org.veilsum.crypto.residue;

import static org.veilsum.crypto.residue.Limbs.LANES;

import java.math.BigInteger;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Lim and Lee's fixed-base comb for as many neighbouring bases as there are lanes. Fewer bases are repeated across the
 * lanes, and then take several exponents at once. At 3072 bits the tables take 77 KB a lane.
 */
final class Comb {
    private static final int TEETH = 4;
    private static final int TABLES = 4;

    private final Montgomery.Constants constants;
    private final BigInteger[] bases;
    private final int first;
    private final int count;
    private final int span;
    private double @Nullable [][] tables;

    Comb(Montgomery.Constants constants, BigInteger[] bases, int first, int bits) {
        this.constants = constants;
        this.bases = bases;
        this.first = first;
        this.count = Math.min(LANES, bases.length - first);
        this.span = Math.ceilDiv(bits, TEETH * TABLES);
    }

    /** Sets powers[k] for each k whose base, k mod bases.length, is one of this comb's. */
    void pow(BigInteger[] exponents, BigInteger[] powers) {
        int copies = LANES / count;
        for (int from = first; from < exponents.length; from += copies * bases.length) {
            int start = from;
            IntUnaryOperator place = lane -> start + lane / count * bases.length + lane % count;
            int used = 0;
            while (used < copies * count && place.applyAsInt(used) < exponents.length) {
                used++;
            }
            int lanes = used;
            BigInteger[] results = pow(
                    new Exponents(
                            lane -> lane < lanes ? exponents[place.applyAsInt(lane)] : BigInteger.ZERO,
                            span * TEETH * TABLES),
                    lanes);
            for (int lane = 0; lane < lanes; lane++) {
                powers[place.applyAsInt(lane)] = results[lane];
            }
        }
    }

    private BigInteger[] pow(Exponents exponents, int lanes) {
        Montgomery ring = new Montgomery(constants);
        double[][] ready = tables(ring);
        double[] power = ring.enter(_ -> BigInteger.ONE);
        double[] factor = new double[power.length];
        for (int bit = span - 1; bit >= 0; bit--) {
            for (int t = 0; t < TABLES; t++) {
                Limbs.select(ready[t], exponents.gather(t * TEETH * span + bit, span, TEETH), factor);
                ring.multiply(power, factor);
            }
            ring.square(power, bit > 0 ? 1 : 0);
        }
        return ring.leave(power, lanes);
    }

    /** Built at first use, since short vectors never reach most of the keys. */
    private synchronized double[][] tables(Montgomery ring) {
        if (tables == null) {
            double[] tooth = ring.enter(lane -> bases[first + lane % count]);
            tables = new double[TABLES][tooth.length << TEETH];
            for (double[] table : tables) {
                double[][] entries = new double[1 << TEETH][];
                entries[0] = ring.enter(_ -> BigInteger.ONE);
                for (int done = 1; done < entries.length; done *= 2) {
                    for (int e = 0; e < done; e++) {
                        entries[done + e] = entries[e].clone();
                        ring.multiply(entries[done + e], tooth);
                    }
                    ring.square(tooth, span);
                }
                for (int e = 0; e < entries.length; e++) {
                    Limbs.put(table, e, entries[e]);
                }
            }
        }
        return tables;
    }
}
