package org.veilsum.study.report.page;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Numbers as a journal prints them, whatever the machine's locale. */
public final class Numbers {
    public static final String UNDEFINED = "undefined";

    private Numbers() {}

    public static String count(long value) {
        return plain(BigDecimal.valueOf(value));
    }

    /** Such as "1 round" or "1,000 rounds". */
    public static String count(long value, String noun) {
        return count(value) + " " + noun + (value == 1 ? "" : "s");
    }

    public static String percent(double share) {
        return fixed(100 * share, 1) + "%";
    }

    public static String fixed(double value, int decimals) {
        return Double.isFinite(value)
                ? plain(BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_UP))
                : UNDEFINED;
    }

    /** To three significant digits, or as many more as stand before the point. */
    public static String rounded(double value) {
        return like(value, value);
    }

    /** As {@link #rounded}, but never less: for a bound. */
    public static String roundedUp(double value) {
        return rounded(BigDecimal.valueOf(value)
                .round(new MathContext(3, RoundingMode.CEILING))
                .doubleValue());
    }

    /** To the place of the third digit of a spread, so that 250,000.0123 is told from its neighbours. */
    public static String like(double value, double spread) {
        if (!Double.isFinite(value) || !Double.isFinite(spread) || spread == 0) {
            return brief(value);
        }
        int size = magnitude(spread);
        if (size < -6 || size > 8) {
            return scientific(value, Math.clamp(magnitude(value) - size + 3, 1, 15));
        }
        return fixed(value, Math.max(0, 2 - size));
    }

    /** With no trailing zeros: for ticks and settings. */
    public static String brief(double value) {
        return brief(value, 10);
    }

    public static String brief(double value, int digits) {
        if (!Double.isFinite(value)) {
            return UNDEFINED;
        }
        BigDecimal number =
                BigDecimal.valueOf(value).round(new MathContext(digits)).stripTrailingZeros();
        return magnitude(value) < -5 || magnitude(value) > 6 ? scientific(value, number.precision()) : plain(number);
    }

    private static int magnitude(double value) {
        BigDecimal number = BigDecimal.valueOf(value).round(new MathContext(3));
        return value == 0 ? 0 : number.precision() - number.scale() - 1;
    }

    private static String scientific(double value, int digits) {
        BigDecimal number = BigDecimal.valueOf(value).round(new MathContext(digits));
        int exponent = number.precision() - number.scale() - 1;
        return plain(number.movePointLeft(exponent)) + "e" + count(exponent);
    }

    private static String plain(BigDecimal number) {
        var text = new StringBuilder(number.abs().toPlainString());
        int point = text.indexOf(".");
        for (int at = (point < 0 ? text.length() : point) - 3; at > 0; at -= 3) {
            text.insert(at, ',');
        }
        return (number.signum() < 0 ? "−" : "") + text;
    }
}
