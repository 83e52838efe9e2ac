package org.veilsum.learning.table;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.io.NumberInput;

/** Reads numbers as people write them, correctly rounded, and says what each shows about the file's decimal mark. */
final class Numeral {
    enum Form {
        NOT_A_NUMBER,
        /** Says nothing about the decimal mark. */
        PLAIN,
        /** Makes sense only where the decimal mark is a point: 1.5, 1,234.5 and 1,234,567. */
        POINT,
        /** Makes sense only where the decimal mark is a comma. */
        COMMA,
        /** Like 1.234, whose point may mark thousands. The value takes it for a decimal mark. */
        POINT_OR_THOUSANDS,
        /** Like 1,234, whose comma may mark thousands. The value takes it for a decimal mark. */
        COMMA_OR_THOUSANDS;

        boolean isNumber() {
            return this != NOT_A_NUMBER;
        }

        boolean isAmbiguous() {
            return this == POINT_OR_THOUSANDS || this == COMMA_OR_THOUSANDS;
        }
    }

    private static final int MAX_LENGTH = 400;
    private static final int EXACT_DIGITS = 15;
    private static final double[] TENS = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };
    private static final Pattern GROUPED =
            Pattern.compile("([+-]?[1-9]\\d{0,2}([ ,.'’])\\d{3}(?:\\2\\d{3})*)(?:(?!\\2)([.,])(\\d+))?");

    private double value;

    /** The number that was read last. */
    double value() {
        return value;
    }

    /** What an ambiguous number is when its mark separates thousands. */
    static double asThousands(double decimal) {
        return Math.rint(decimal * 1000);
    }

    Form read(String text) {
        return text.isEmpty() ? Form.NOT_A_NUMBER : read(text.toCharArray(), 0, text.length());
    }

    Form read(char[] text, int from, int to) {
        if (to - from > MAX_LENGTH) {
            return Form.NOT_A_NUMBER;
        }
        boolean negative = text[from] == '-' || text[from] == '−';
        int start = negative || text[from] == '+' ? from + 1 : from;
        int at = start;
        int mark = -1;
        long digits = 0;
        for (; at < to; at++) {
            char c = text[at];
            if (c >= '0' && c <= '9') {
                digits = digits * 10 + (c - '0');
            } else if (mark < 0 && (c == '.' || c == ',')) {
                mark = at;
            } else {
                break;
            }
        }
        int count = at - start - (mark < 0 ? 0 : 1);
        if (at < to && text[at] >= '，' && text[at] <= '９') {
            return read(Spelling.narrow(new String(text, from, to - from)));
        }
        if (count == 0) {
            return Form.NOT_A_NUMBER;
        }
        if (at < to && !isExponent(text, at, to)) {
            return grouped((negative ? "-" : "") + new String(text, start, to - start));
        }
        int decimals = mark < 0 ? 0 : at - mark - 1;
        boolean comma = mark >= 0 && text[mark] == ',';
        // Both operands are exact doubles, so one division rounds correctly.
        double size = at == to && count <= EXACT_DIGITS ? digits / TENS[decimals] : parse(text, start, to, comma);
        value = negative ? 0.0 - size : size;
        if (size == Double.POSITIVE_INFINITY) {
            return Form.NOT_A_NUMBER;
        }
        if (mark < 0) {
            return Form.PLAIN;
        }
        if (decimals == 3 && at == to && mark > start && mark - start <= 3 && text[start] != '0') {
            return comma ? Form.COMMA_OR_THOUSANDS : Form.POINT_OR_THOUSANDS;
        }
        return comma ? Form.COMMA : Form.POINT;
    }

    private static double parse(char[] text, int from, int to, boolean comma) {
        return comma
                ? NumberInput.parseDouble(new String(text, from, to - from).replace(',', '.'), true)
                : NumberInput.parseDouble(text, from, to - from, true);
    }

    private static boolean isExponent(char[] text, int from, int to) {
        if ((text[from] != 'e' && text[from] != 'E') || from + 1 == to) {
            return false;
        }
        int first = text[from + 1] == '-' || text[from + 1] == '+' ? from + 2 : from + 1;
        int at = first;
        while (at < to && text[at] >= '0' && text[at] <= '9') {
            at++;
        }
        return at == to && at > first;
    }

    private Form grouped(String text) {
        Matcher parts = GROUPED.matcher(Spelling.tidy(text));
        if (!parts.matches()) {
            return Form.NOT_A_NUMBER;
        }
        String thousands = parts.group(2);
        String mark = parts.group(3);
        value = Double.parseDouble(parts.group(1).replace(thousands, "") + (mark == null ? "" : "." + parts.group(4)));
        if (thousands.equals(",") || ".".equals(mark)) {
            return Form.POINT;
        }
        return thousands.equals(".") || mark != null ? Form.COMMA : Form.PLAIN;
    }
}
