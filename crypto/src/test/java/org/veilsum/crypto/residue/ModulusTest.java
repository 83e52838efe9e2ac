package org.veilsum.crypto.residue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.veilsum.crypto.Malformed;
import org.veilsum.crypto.Prg;

class ModulusTest {
    private final SafeModulus factors = TestModuli.small();
    private final Modulus modulus = factors.modulus();
    private final BigInteger square = modulus.square();
    private final Prg prg = Prg.expand(new byte[32]);

    @Test
    void decodesOnlyUnitsInRange() throws Malformed {
        BigInteger[] units = units(3);
        assertThat(modulus.decode(modulus.encode(units), 3)).isEqualTo(units);
        for (BigInteger bad : List.of(BigInteger.ZERO, factors.p(), modulus.n(), square.add(BigInteger.ONE))) {
            assertThatThrownBy(() -> modulus.decode(modulus.encode(units[0], bad), 2))
                    .isInstanceOf(Malformed.class);
        }
        assertThatThrownBy(() -> modulus.decode(modulus.encode(units), 2)).isInstanceOf(Malformed.class);
    }

    @Test
    void refusesAModulusOfAnotherSize() throws Malformed {
        assertThat(Modulus.fromBytes(modulus.toBytes(), 512).n()).isEqualTo(modulus.n());
        assertThatThrownBy(() -> Modulus.fromBytes(Unsigned.encode(384, modulus.n()), Modulus.BITS))
                .isInstanceOf(Malformed.class);
    }

    @Test
    void logUndoesShiftAndNeverRounds() throws Malformed {
        BigInteger m = prg.below(modulus.n());
        BigInteger z = modulus.shift(modulus.shift(BigInteger.ONE, m), BigInteger.TEN.negate());
        assertThat(modulus.log(z)).isEqualTo(m.subtract(BigInteger.TEN));
        assertThatThrownBy(() -> modulus.log(z.add(BigInteger.ONE))).isInstanceOf(Malformed.class);
    }

    @Test
    void batchesAgreeWithBigInteger() {
        BigInteger[] x = units(11);
        BigInteger[] y = units(11);
        BigInteger[] e = Stream.generate(() -> prg.bits(100)).limit(11).toArray(BigInteger[]::new);
        BigInteger[] inverses = modulus.invert(x);
        BigInteger[] products = modulus.multiply(x, y);
        BigInteger[] powers = modulus.pow(x, e, 100);
        BigInteger[] combined = modulus.product(new BigInteger[][] {x, y}, new BigInteger[][] {e, e}, 100);
        BigInteger[] fixed = modulus.fix(100, x[0], x[1], x[2]).pow(e);

        for (int k = 0; k < x.length; k++) {
            assertThat(inverses[k]).isEqualTo(x[k].modInverse(square));
            assertThat(products[k]).isEqualTo(x[k].multiply(y[k]).mod(square));
            assertThat(powers[k]).isEqualTo(x[k].modPow(e[k], square));
            assertThat(modulus.powModN(x, e, 100)[k]).isEqualTo(powers[k].mod(modulus.n()));
            assertThat(fixed[k]).isEqualTo(x[k % 3].modPow(e[k], square));
            assertThat(combined[k]).isEqualTo(products[k].modPow(e[k], square));
        }
    }

    @Test
    void refusesAnExponentPastItsBound() {
        assertThatThrownBy(() -> modulus.pow(BigInteger.TWO, BigInteger.valueOf(256), 8))
                .isInstanceOf(IllegalArgumentException.class);
    }

    private BigInteger[] units(int count) {
        return Stream.generate(() -> modulus.random(prg)).limit(count).toArray(BigInteger[]::new);
    }
}
