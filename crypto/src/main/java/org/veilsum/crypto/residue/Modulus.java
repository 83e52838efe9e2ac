package org.veilsum.crypto.residue;

import java.math.BigInteger;
import java.util.Arrays;
import org.bouncycastle.util.BigIntegers;
import org.veilsum.crypto.Malformed;
import org.veilsum.crypto.Prg;

/** An odd N, and the group of units mod N^2. Elements are integers in (0, N^2). Immutable. */
public final class Modulus {
    /** The size that gives 128-bit security. */
    public static final int BITS = 3072;

    private final BigInteger n;
    private final BigInteger square;
    private final Powers powers;
    private final Powers powersModN;

    public Modulus(BigInteger n) {
        if (n.signum() <= 0 || n.bitLength() < 2 || !n.testBit(0)) {
            throw new IllegalArgumentException("a modulus is odd and above 1");
        }
        this.n = n;
        this.square = n.multiply(n);
        this.powers = Powers.of(n, 2);
        this.powersModN = Powers.of(n, 1);
    }

    /** Reads what {@link #toBytes} wrote. The size comes from the reader, so a peer cannot choose a weak one. */
    public static Modulus fromBytes(byte[] bytes, int bits) throws Malformed {
        BigInteger n = new BigInteger(1, bytes);
        if (bytes.length != Math.ceilDiv(bits, 8) || n.bitLength() != bits || !n.testBit(0)) {
            throw new Malformed("the modulus is not an odd number of " + bits + " bits");
        }
        return new Modulus(n);
    }

    public byte[] toBytes() {
        return Unsigned.encode(Math.ceilDiv(bits(), 8), n);
    }

    public BigInteger n() {
        return n;
    }

    public BigInteger square() {
        return square;
    }

    /** The length of N. */
    public int bits() {
        return n.bitLength();
    }

    public int elementBytes() {
        return Math.ceilDiv(2 * bits(), 8);
    }

    /** {@link #elementBytes} for each element. */
    public byte[] encode(BigInteger... elements) {
        return Unsigned.encode(elementBytes(), elements);
    }

    /** Reads exactly {@code count} elements, and refuses any that is out of range or shares a factor with N. */
    public BigInteger[] decode(byte[] bytes, int count) throws Malformed {
        BigInteger[] elements = Unsigned.decode(bytes, elementBytes(), count);
        BigInteger product = BigInteger.ONE;
        for (BigInteger element : elements) {
            if (element.compareTo(square) >= 0) {
                throw new Malformed("a residue is out of range");
            }
            product = product.multiply(element.mod(n)).mod(n);
        }
        if (!isUnit(product)) {
            throw new Malformed("a residue is not a unit");
        }
        return elements;
    }

    /** Whether z shares no factor with N. Not constant-time. */
    public boolean isUnit(BigInteger z) {
        return BigIntegers.modOddIsCoprimeVar(n, z.mod(n));
    }

    /** Uniform among the units, but for the negligible chance of meeting a factor of N. */
    public BigInteger random(Prg prg) {
        return prg.below(square);
    }

    /** z(1 + mN), which adds m to the plaintext of z. Any integer m will do. */
    public BigInteger shift(BigInteger z, BigInteger m) {
        BigInteger shifted = z.add(z.mod(n).multiply(m).mod(n).multiply(n));
        return shifted.compareTo(square) < 0 ? shifted : shifted.subtract(square);
    }

    /** L(z): the m for which z = 1 + mN. Rounding the quotient of any other z would give away the factors of N. */
    public BigInteger log(BigInteger z) throws Malformed {
        BigInteger[] division = z.divideAndRemainder(n);
        if (!division[1].equals(BigInteger.ONE)) {
            throw new Malformed("decryption failed");
        }
        return division[0];
    }

    public BigInteger multiply(BigInteger x, BigInteger y) {
        return x.multiply(y).mod(square);
    }

    /** The products, element by element, of one or more rows of equal length. */
    public BigInteger[] multiply(BigInteger[]... rows) {
        requireRectangle(rows);
        return powers.multiply(rows);
    }

    /** The inverses of units, for the price of one inversion. Not constant-time. */
    public BigInteger[] invert(BigInteger... units) {
        BigInteger[] inverses = new BigInteger[units.length];
        BigInteger running = BigInteger.ONE;
        for (int i = 0; i < units.length; i++) {
            inverses[i] = running;
            running = multiply(running, units[i]);
        }
        // One Newton step lifts the inverse mod N, which is four times cheaper to find, to N^2.
        BigInteger rough = BigIntegers.modOddInverseVar(n, running.mod(n));
        running = multiply(rough, BigInteger.TWO.subtract(multiply(rough, running)));
        for (int i = units.length - 1; i >= 0; i--) {
            inverses[i] = multiply(inverses[i], running);
            running = multiply(running, units[i]);
        }
        return inverses;
    }

    /** One power. The exponent is in [0, 2^bits) and may be secret: {@code bits} is its public bound. */
    public BigInteger pow(BigInteger base, BigInteger exponent, int bits) {
        return pow(new BigInteger[] {base}, exponent, bits)[0];
    }

    /** Every base to one exponent in [0, 2^bits), which may be secret. */
    public BigInteger[] pow(BigInteger[] bases, BigInteger exponent, int bits) {
        return pow(bases, repeat(exponent, bases.length), bits);
    }

    /** Each base to its own exponent in [0, 2^bits), which may be secret. */
    public BigInteger[] pow(BigInteger[] bases, BigInteger[] exponents, int bits) {
        return product(new BigInteger[][] {bases}, new BigInteger[][] {exponents}, bits);
    }

    /** Like {@link #pow(BigInteger[], BigInteger[], int)}, but mod N, which takes half the time. */
    public BigInteger[] powModN(BigInteger[] bases, BigInteger[] exponents, int bits) {
        requireRectangle(bases, exponents);
        requireExponents(exponents, bits);
        return powersModN.pow(new BigInteger[][] {bases}, new BigInteger[][] {exponents}, bits);
    }

    /** For each column k, the product over i of bases[i][k]^exponents[i][k]. Exponents may be secret. */
    public BigInteger[] product(BigInteger[][] bases, BigInteger[][] exponents, int bits) {
        requireRectangle(bases);
        for (int i = 0; i < bases.length; i++) {
            requireRectangle(bases[i], exponents[i]);
            requireExponents(exponents[i], bits);
        }
        return powers.pow(bases, exponents, bits);
    }

    /** Prepares bases that will be raised again and again to exponents in [0, 2^bits). */
    public FixedBases fix(int bits, BigInteger... bases) {
        return new FixedBases(powers, bits, bases.clone());
    }

    static void requireExponents(BigInteger[] exponents, int bits) {
        for (BigInteger exponent : exponents) {
            if (exponent.signum() < 0 || exponent.bitLength() > bits) {
                throw new IllegalArgumentException("an exponent is outside [0, 2^" + bits + ")");
            }
        }
    }

    private static BigInteger[] repeat(BigInteger value, int count) {
        BigInteger[] copies = new BigInteger[count];
        Arrays.fill(copies, value);
        return copies;
    }

    private static void requireRectangle(BigInteger[]... rows) {
        if (rows.length == 0 || Arrays.stream(rows).anyMatch(row -> row.length != rows[0].length)) {
            throw new IllegalArgumentException("expected rows of equal length");
        }
    }
}
