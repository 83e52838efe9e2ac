package org.veilsum.crypto.functional;

import static org.veilsum.crypto.functional.BaseField.PRIME;
import static org.veilsum.crypto.functional.BaseField.multiply;
import static org.veilsum.crypto.functional.BaseField.subtract;

import java.math.BigInteger;
import java.util.function.Function;
import org.bouncycastle.util.BigIntegers;
import supranational.blst.P1;

/** The group of the ciphertexts. A point's fingerprint is the lowest limb of its x. */
final class G1 implements Group<P1> {
    /** R^(3/2). With inverses scaled by it, the three divisions by R in a squared slope cancel. */
    private static final BigInteger SCALE = BigInteger.ONE.shiftLeft(3 * BaseField.RADIX_BITS / 2);

    private record Affine(long[] x, long[] y) {
        static Affine of(P1 point) {
            byte[] bytes = point.serialize();
            return new Affine(BaseField.read(bytes, 0), BaseField.read(bytes, Curve.FIELD_BYTES));
        }
    }

    @Override
    public P1 times(long multiple) {
        return Curve.times(multiple);
    }

    @Override
    public P1 addTo(P1 target, P1 term) {
        return target.add(term);
    }

    @Override
    public boolean equal(P1 one, P1 other) {
        return one.is_equal(other);
    }

    @Override
    public long fingerprint(P1 element) {
        return BaseField.read(element.serialize(), 0)[0];
    }

    /** Affine additions with one inversion for a whole window, where blst would spend one on every point. */
    @Override
    public Function<P1, long[]> windows(long stride) {
        Function<P1, long[]> oneByOne = Group.super.windows(stride);
        P1 step = times(stride);
        P1 multiple = times(0);
        Affine[] steps = new Affine[REACH];
        long[][] negatedYs = new long[REACH][];
        for (int k = 0; k < REACH; k++) {
            steps[k] = Affine.of(multiple.add(step));
            negatedYs[k] = Affine.of(multiple.dup().neg()).y();
        }
        return point -> {
            Affine centre = Affine.of(point);
            long[][] runs = new long[REACH][];
            long[][] products = new long[REACH][];
            for (int k = 0; k < REACH; k++) {
                runs[k] = subtract(steps[k].x(), centre.x());
                products[k] = k == 0 ? runs[k] : multiply(products[k - 1], runs[k]);
            }
            BigInteger product = BaseField.value(products[REACH - 1]);
            if (point.is_inf() || product.signum() == 0) {
                // The window holds the identity, for which chords do not serve.
                return oneByOne.apply(point);
            }
            long[] rest = BaseField.of(
                    BigIntegers.modOddInverseVar(PRIME, product).multiply(SCALE).mod(PRIME));
            long[] fingerprints = new long[WINDOW];
            fingerprints[REACH] = centre.x()[0];
            for (int k = REACH - 1; k >= 0; k--) {
                long[] inverseRun = k == 0 ? rest : multiply(rest, products[k - 1]);
                rest = multiply(rest, runs[k]);
                fingerprints[REACH + k + 1] = sumX(centre, steps[k].x(), steps[k].y(), inverseRun)[0];
                fingerprints[REACH - k - 1] = sumX(centre, steps[k].x(), negatedYs[k], inverseRun)[0];
            }
            return fingerprints;
        };
    }

    private static long[] sumX(Affine point, long[] x, long[] y, long[] inverseRun) {
        long[] slope = multiply(subtract(y, point.y()), inverseRun);
        return subtract(subtract(multiply(slope, slope), point.x()), x);
    }
}
