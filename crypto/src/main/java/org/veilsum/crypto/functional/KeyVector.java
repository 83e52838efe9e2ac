package org.veilsum.crypto.functional;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.veilsum.crypto.Malformed;
import org.veilsum.crypto.Prg;
import org.veilsum.crypto.shamir.Interpolation;
import org.veilsum.crypto.shamir.Shamir;

/** An element of Z_p^2: a site's key, a share of one, or a sum of either. */
public final class KeyVector {
    public static final int BYTES = 2 * Curve.SCALAR_BYTES;
    public static final KeyVector ZERO = new KeyVector(BigInteger.ZERO, BigInteger.ZERO);

    private final BigInteger first;
    private final BigInteger second;

    private KeyVector(BigInteger first, BigInteger second) {
        this.first = first.mod(Curve.ORDER);
        this.second = second.mod(Curve.ORDER);
    }

    static KeyVector random(Prg prg) {
        return new KeyVector(prg.below(Curve.ORDER), prg.below(Curve.ORDER));
    }

    public static KeyVector decode(byte[] bytes) throws Malformed {
        if (bytes.length != BYTES) {
            throw new Malformed("a key has the wrong length");
        }
        BigInteger first = new BigInteger(1, bytes, 0, Curve.SCALAR_BYTES);
        BigInteger second = new BigInteger(1, bytes, Curve.SCALAR_BYTES, Curve.SCALAR_BYTES);
        if (first.max(second).compareTo(Curve.ORDER) >= 0) {
            throw new Malformed("a key is out of range");
        }
        return new KeyVector(first, second);
    }

    /** The vector behind these shares, given by holder. Sums of shares give the sum of the keys. */
    public static KeyVector interpolate(Map<Integer, KeyVector> shares) {
        Interpolation interpolation = Interpolation.among(shares.keySet());
        return shares.entrySet().stream()
                .map(share -> share.getValue().times(interpolation.weight(share.getKey())))
                .reduce(ZERO, KeyVector::plus)
                .times(interpolation.scale().modInverse(Curve.ORDER));
    }

    public byte[] encode() {
        return ByteBuffer.allocate(BYTES)
                .put(Curve.bytes(first))
                .put(Curve.bytes(second))
                .array();
    }

    public KeyVector plus(KeyVector other) {
        return new KeyVector(first.add(other.first), second.add(other.second));
    }

    KeyVector times(BigInteger factor) {
        return new KeyVector(first.multiply(factor), second.multiply(factor));
    }

    List<KeyVector> share(int threshold, int holders, Prg prg) {
        List<BigInteger> firsts = Shamir.share(first, Curve.ORDER, threshold, holders, prg);
        List<BigInteger> seconds = Shamir.share(second, Curve.ORDER, threshold, holders, prg);
        return IntStream.range(0, holders)
                .mapToObj(holder -> new KeyVector(firsts.get(holder), seconds.get(holder)))
                .toList();
    }

    BigInteger first() {
        return first;
    }

    BigInteger second() {
        return second;
    }
}
