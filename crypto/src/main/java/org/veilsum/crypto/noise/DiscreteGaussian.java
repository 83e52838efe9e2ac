package org.veilsum.crypto.noise;

import java.nio.ByteBuffer;
import org.veilsum.crypto.Prg;

/**
 * Draws the integer x with probability proportional to exp(-x^2 / (2 sigma^2)), by the rejection sampler of Canonne,
 * Kamath and Steinke (The Discrete Gaussian for Differential Privacy). It uses only uniform integers and comparisons, so
 * the distribution is exact and has none of the gaps through which floating-point noise leaks. Its running time is not
 * constant. An instance belongs to one thread.
 */
public final class DiscreteGaussian {
    /** Up to here, a product overflows a long (and throws) with a probability below 2^-128. */
    public static final int MAX_SIGMA = 1 << 25;

    private final long sigma;
    private final Prg prg;
    private final ByteBuffer random = ByteBuffer.allocate(4096).limit(0);

    public DiscreteGaussian(int sigma, Prg prg) {
        if (sigma < 1 || sigma > MAX_SIGMA) {
            throw new IllegalArgumentException("sigma is from 1 to " + MAX_SIGMA + ", not " + sigma);
        }
        this.sigma = sigma;
        this.prg = prg;
    }

    /** A discrete Laplace draw of scale sigma, kept with probability exp(-(|x| - sigma)^2 / (2 sigma^2)). */
    public long next() {
        while (true) {
            long magnitude = geometric();
            boolean negative = word() < 0;
            long distance = magnitude - sigma;
            // Zero would otherwise come up under both signs.
            if (!(negative && magnitude == 0) && survives(Math.multiplyExact(distance, distance), 2 * sigma * sigma)) {
                return negative ? -magnitude : magnitude;
            }
        }
    }

    /** The number x >= 0 with probability proportional to exp(-x / sigma). */
    private long geometric() {
        long value;
        do {
            value = below(sigma);
        } while (!survivesFraction(value, sigma));
        while (survivesFraction(1, 1)) {
            value += sigma;
        }
        return value;
    }

    /** True with probability exp(-numerator / denominator). */
    private boolean survives(long numerator, long denominator) {
        long rest = numerator;
        for (; rest > denominator; rest -= denominator) {
            if (!survivesFraction(1, 1)) {
                return false;
            }
        }
        return survivesFraction(rest, denominator);
    }

    /** The same for g <= 1: among trials of probability g, g/2, g/3 and so on, the first to fail is an odd one. */
    private boolean survivesFraction(long numerator, long denominator) {
        long trial = 1;
        while (below(Math.multiplyExact(denominator, trial)) < numerator) {
            trial++;
        }
        return trial % 2 == 1;
    }

    /** Exactly uniform in [0, bound), by Lemire's multiply and reject. */
    private long below(long bound) {
        while (true) {
            long word = word();
            long low = word * bound;
            if (Long.compareUnsigned(low, bound) >= 0 || low >= Long.remainderUnsigned(-bound, bound)) {
                return Math.unsignedMultiplyHigh(word, bound);
            }
        }
    }

    private long word() {
        if (!random.hasRemaining()) {
            prg.fill(random.array(), 0, random.capacity());
            random.clear();
        }
        return random.getLong();
    }
}
