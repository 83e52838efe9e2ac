package org.veilsum.crypto.residue;

import static org.veilsum.crypto.residue.Limbs.LANES;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.IntFunction;

/** Powers by fixed windows, one column in each vector lane. The steps taken depend only on the sizes of the inputs. */
final class LanePowers implements Powers {
    private final Montgomery.Constants constants;

    LanePowers(BigInteger n, int degree) {
        this.constants = new Montgomery.Constants(n, degree);
    }

    @Override
    public BigInteger[] multiply(BigInteger[][] rows) {
        Montgomery ring = new Montgomery(constants);
        BigInteger[] products = new BigInteger[rows[0].length];
        for (int from = 0; from < products.length; from += LANES) {
            double[] product = ring.enter(lanes(rows[0], from));
            for (int i = 1; i < rows.length; i++) {
                ring.multiply(product, ring.enter(lanes(rows[i], from)));
            }
            leave(ring, product, products, from);
        }
        return products;
    }

    @Override
    public BigInteger[] pow(BigInteger[][] bases, BigInteger[][] exponents, int bits) {
        int columns = bases[0].length;
        if (bases.length == 1 || 2 * columns >= LANES) {
            return byColumn(bases, exponents, bits);
        }
        // So few columns would leave most lanes idle, so each power gets a lane and its own squarings.
        BigInteger[] powers = byColumn(flatten(bases), flatten(exponents), bits);
        BigInteger[][] rows = new BigInteger[bases.length][];
        Arrays.setAll(rows, i -> Arrays.copyOfRange(powers, i * columns, (i + 1) * columns));
        return multiply(rows);
    }

    /** Straus's method: the rows of a column share their squarings. */
    private BigInteger[] byColumn(BigInteger[][] bases, BigInteger[][] exponents, int bits) {
        Montgomery ring = new Montgomery(constants);
        int window = bits <= 24 ? 2 : bits <= 512 ? 4 : 5;
        double[] one = ring.enter(_ -> BigInteger.ONE);
        double[] factor = new double[one.length];
        double[][] tables = new double[bases.length][one.length << window];
        Exponents[] digits = new Exponents[bases.length];
        BigInteger[] powers = new BigInteger[bases[0].length];
        for (int from = 0; from < powers.length; from += LANES) {
            for (int i = 0; i < bases.length; i++) {
                tabulate(ring, one, ring.enter(lanes(bases[i], from)), tables[i]);
                digits[i] = new Exponents(lanes(exponents[i], from), bits + window);
            }
            double[] power = one.clone();
            for (int bit = (bits - 1) / window * window; bit >= 0; bit -= window) {
                for (int i = 0; i < bases.length; i++) {
                    Limbs.select(tables[i], digits[i].gather(bit, 1, window), factor);
                    ring.multiply(power, factor);
                }
                ring.square(power, bit > 0 ? window : 0);
            }
            leave(ring, power, powers, from);
        }
        return powers;
    }

    @Override
    public Table table(BigInteger[] bases, int bits) {
        Comb[] combs = new Comb[Math.ceilDiv(bases.length, LANES)];
        Arrays.setAll(combs, c -> new Comb(constants, bases, c * LANES, bits));
        return exponents -> {
            BigInteger[] powers = new BigInteger[exponents.length];
            for (Comb comb : combs) {
                comb.pow(exponents, powers);
            }
            return powers;
        };
    }

    private static void tabulate(Montgomery ring, double[] one, double[] base, double[] table) {
        Limbs.put(table, 0, one);
        Limbs.put(table, 1, base);
        double[] power = base.clone();
        for (int entry = 2; entry < table.length / base.length; entry++) {
            ring.multiply(power, base);
            Limbs.put(table, entry, power);
        }
    }

    private static BigInteger[][] flatten(BigInteger[][] rows) {
        return new BigInteger[][] {Arrays.stream(rows).flatMap(Arrays::stream).toArray(BigInteger[]::new)};
    }

    private static IntFunction<BigInteger> lanes(BigInteger[] values, int from) {
        return lane -> from + lane < values.length ? values[from + lane] : BigInteger.ZERO;
    }

    private static void leave(Montgomery ring, double[] x, BigInteger[] out, int from) {
        int count = Math.min(LANES, out.length - from);
        System.arraycopy(ring.leave(x, count), 0, out, from, count);
    }
}
