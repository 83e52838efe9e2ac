package org.veilsum.learning.table;

import java.math.BigDecimal;
import java.util.BitSet;

/**
 * A column of numbers. Whether 1.234 is near one or near a thousand depends on the numbers around it, so such cells
 * are marked as they are read and {@link #settle settled} when the file has ended.
 */
final class NumberCells implements Cells {
    /** Which decimal marks some unmistakable number has shown. */
    record Marks(boolean point, boolean comma) {
        static final Marks NONE = new Marks(false, false);
        static final Marks POINT = new Marks(true, false);

        Marks and(Marks other) {
            return new Marks(point || other.point, comma || other.comma);
        }

        Marks orElse(Marks other) {
            return point || comma ? this : other;
        }
    }

    private final String name;
    private final Findings findings;
    private final Numeral numeral = new Numeral();
    private final BitSet doubtfulPoints = new BitSet();
    private final BitSet doubtfulCommas = new BitSet();
    private boolean point;
    private boolean comma;

    NumberCells(String name, Findings findings) {
        this.name = name;
        this.findings = findings;
    }

    @Override
    public double read(Row row, int cell, int index) {
        switch (row.number(cell, numeral)) {
            case PLAIN -> {}
            case POINT -> point = true;
            case COMMA -> comma = true;
            case POINT_OR_THOUSANDS -> doubtfulPoints.set(index);
            case COMMA_OR_THOUSANDS -> doubtfulCommas.set(index);
            case NOT_A_NUMBER -> {
                String text = row.text(cell);
                if (!Missing.is(text, true)) {
                    findings.problem(
                            row.line(),
                            name,
                            () -> Spelling.quote(text)
                                    + " is not a finite number. Write the number alone, or leave the cell empty.");
                }
                return Double.NaN;
            }
        }
        return numeral.value();
    }

    /** Whether the last value is the sum of the others, to a spreadsheet's rounding, and not merely one of them again. */
    static boolean endsInItsSum(double[] values) {
        double last = values[values.length - 1];
        double sum = 0;
        for (int row = 0; row < values.length - 1; row++) {
            if (values[row] == last) {
                return false;
            }
            sum += Double.isNaN(values[row]) ? 0 : values[row];
        }
        return Math.abs(sum - last) <= 1e-4 * Math.abs(last);
    }

    Marks marks() {
        return new Marks(point, comma);
    }

    /** Decides the doubtful cells by this column's other numbers, or else by the file's, or else reports them. */
    void settle(double[] values, int[] lines, Marks file, char separator) {
        // Countries with a decimal comma separate cells with anything else, so only commas vouch for the point.
        Marks forPoints = marks().orElse(file).orElse(separator == ',' ? Marks.POINT : Marks.NONE);
        if (separator == ',' && forPoints.comma()) {
            // Between commas, a decimal comma is likelier a slip of the hand than the file's habit.
            forPoints = forPoints.and(Marks.POINT);
        }
        settle(doubtfulPoints, '.', forPoints.point(), forPoints.comma(), values, lines);
        Marks forCommas = marks().orElse(file);
        settle(doubtfulCommas, ',', forCommas.comma(), forCommas.point(), values, lines);
    }

    private void settle(BitSet rows, char mark, boolean decimal, boolean thousands, double[] values, int[] lines) {
        if (decimal && !thousands) {
            return;
        }
        for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
            double large = Numeral.asThousands(values[row]);
            values[row] = large;
            if (decimal == thousands) {
                findings.problem(lines[row], name, () -> {
                    String small = BigDecimal.valueOf((long) large, 3).toPlainString();
                    String written = small.replace('.', mark);
                    return "'" + written + "' is ambiguous: its mark may separate thousands or decimals, and the other"
                            + " numbers do not show which. Write " + (long) large + " or " + written
                            + "0, or store it as a number in an xlsx file.";
                });
            }
        }
    }
}
