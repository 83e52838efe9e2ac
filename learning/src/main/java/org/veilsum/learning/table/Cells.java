package org.veilsum.learning.table;

import java.util.HashMap;
import java.util.Map;

/** Turns the cells of one column into its values. A cell with a problem is reported and comes out missing. */
sealed interface Cells permits NumberCells, Cells.Listed, Cells.Keys {
    /** The value of a cell that is not empty, in the data row counted {@code index} from 0. */
    double read(Row row, int cell, int index);

    /** A category as its index. */
    final class Listed implements Cells {
        private final String name;
        private final Categories categories;
        private final boolean numbers;
        private final Findings findings;
        private final Map<String, Double> seen = new HashMap<>();

        Listed(Column.Categorical column, Findings findings) {
            this.name = column.name();
            this.categories = new Categories(column.categories());
            this.numbers = categories.areNumbers();
            this.findings = findings;
        }

        boolean lists(String text) {
            return categories.indexOf(text) != Categories.UNLISTED;
        }

        @Override
        public double read(Row row, int cell, int index) {
            String text = row.text(cell);
            Double known = seen.get(text);
            if (known != null) {
                return known;
            }
            int category = categories.indexOf(text);
            if (category == Categories.UNLISTED && !Missing.is(text, numbers)) {
                findings.problem(
                        row.line(),
                        name,
                        () -> categories.complaint(text)
                                + " Correct it, leave it empty to count as missing, or list it in the study file before training.");
                return Double.NaN;
            }
            double value = category == Categories.UNLISTED ? Double.NaN : category;
            seen.put(text, value);
            return value;
        }
    }

    /** Any text, such as a patient number, as the index of the first row that has it. */
    final class Keys implements Cells {
        private final Map<String, Integer> firstRows = new HashMap<>();

        @Override
        public double read(Row row, int cell, int index) {
            String text = row.text(cell);
            return Missing.is(text, true) ? Double.NaN : firstRows.computeIfAbsent(Categories.key(text), _ -> index);
        }
    }
}
