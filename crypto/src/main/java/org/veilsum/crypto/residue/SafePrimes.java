package org.veilsum.crypto.residue;

import java.math.BigInteger;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.veilsum.crypto.Prg;

/** A search for primes p = 2p' + 1 with p' prime, sieved so that about one candidate in 1,400 succeeds at 1536 bits. */
final class SafePrimes {
    /** Bounds the chance of passing a composite by 2^-128. */
    private static final int CERTAINTY = 128;

    private final int bits;
    private final int window;
    private final int[] smallPrimes;

    SafePrimes(int bits) {
        if (bits < 32) {
            throw new IllegalArgumentException("a safe prime has at least 32 bits");
        }
        this.bits = bits;
        // A test costs the cube of the length and a sieving prime only the length, so depth follows the square.
        this.window = bits * bits / 8;
        this.smallPrimes = oddPrimesBelow(2 * bits * bits);
    }

    /** Enough to show that a safe prime has not been damaged since it was found. */
    static boolean looksSafe(BigInteger p) {
        return passesFermat(p) && passesFermat(p.shiftRight(1));
    }

    private static boolean isSafe(BigInteger p) {
        // Given that p' is prime, one Fermat test proves p prime (Pocklington).
        return passesFermat(p) && p.shiftRight(1).isProbablePrime(CERTAINTY);
    }

    /**
     * Searches one window at a random place, asking {@code goOn} before each test. The top two bits of the result are
     * set, so that the product of two has twice the length.
     */
    Optional<BigInteger> search(Prg prg, BooleanSupplier goOn) {
        BigInteger start = prg.bits(bits - 1).setBit(bits - 2).setBit(bits - 3).setBit(0);
        BitSet struck = sieve(start);
        for (int k = struck.nextClearBit(0); k < window && goOn.getAsBoolean(); k = struck.nextClearBit(k + 1)) {
            BigInteger p = start.add(BigInteger.valueOf(2L * k)).shiftLeft(1).setBit(0);
            if (p.bitLength() == bits && isSafe(p)) {
                return Optional.of(p);
            }
        }
        return Optional.empty();
    }

    /** Strikes each k for which a small prime divides p' = start + 2k, or 2p' + 1. */
    private BitSet sieve(BigInteger start) {
        long[] words = new long[Math.ceilDiv(bits, Integer.SIZE)];
        for (int i = 0; i < words.length; i++) {
            words[words.length - 1 - i] =
                    Integer.toUnsignedLong(start.shiftRight(Integer.SIZE * i).intValue());
        }
        BitSet struck = new BitSet(window);
        for (int prime : smallPrimes) {
            long residue = 0;
            for (long word : words) {
                residue = (residue << Integer.SIZE | word) % prime;
            }
            long half = (prime + 1L) / 2;
            strike(struck, (prime - residue) * half % prime, prime);
            strike(struck, (prime - residue + prime / 2) * half % prime, prime);
        }
        return struck;
    }

    private void strike(BitSet struck, long first, int prime) {
        for (int k = (int) first; k < window; k += prime) {
            struck.set(k);
        }
    }

    private static boolean passesFermat(BigInteger p) {
        return p.testBit(0)
                && BigInteger.TWO.modPow(p.subtract(BigInteger.ONE), p).equals(BigInteger.ONE);
    }

    private static int[] oddPrimesBelow(int limit) {
        BitSet primes = new BitSet(limit / 2); // Bit i stands for 2i + 1.
        primes.set(1, limit / 2);
        for (int i = 1; (2 * i + 1) * (2 * i + 1) < limit; i = primes.nextSetBit(i + 1)) {
            for (int j = 2 * i * (i + 1); j < limit / 2; j += 2 * i + 1) {
                primes.clear(j);
            }
        }
        return primes.stream().map(i -> 2 * i + 1).toArray();
    }
}
