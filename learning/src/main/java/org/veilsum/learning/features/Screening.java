package org.veilsum.learning.features;

import static org.veilsum.learning.features.Census.LEAST_ROWS;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.veilsum.learning.table.Column;

/**
 * Chooses a model's terms from pooled statistics. A term that only one row has would show that row in a gradient or a
 * Hessian, so rare categories are merged and nearly empty columns are left out.
 *
 * @param notes what was merged or left out, for the results
 */
public record Screening(Encoding encoding, List<String> notes) {
    /** The deviation of a balanced indicator. Dividing by a rare one's own would make its few rows outliers. */
    private static final double INDICATOR_SCALE = 0.5;

    /**
     * Screens every column.
     *
     * @param moments by position, for each numeric column that is not {@link Census#sparse}
     */
    public static Screening of(List<Column> columns, Census census, long rows, Map<Integer, Moments> moments) {
        List<Term> terms = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        List<String> sparse = new ArrayList<>();
        List<String> constant = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            Moments known = moments.get(i);
            if (column instanceof Column.Categorical categorical) {
                List<Term> indicators = indicators(i, categorical, census, rows, notes);
                terms.addAll(indicators);
                if (indicators.isEmpty()) {
                    sparse.add(column.name());
                }
            } else if (known == null) {
                sparse.add(column.name());
            } else if (known.constant()) {
                constant.add(column.name());
            } else {
                terms.add(Term.number(i, known.mean(), known.deviation()));
            }
        }
        if (!sparse.isEmpty()) {
            notes.add("Left out, being constant or missing in all but fewer than " + LEAST_ROWS + " rows: "
                    + String.join(", ", sparse) + ".");
        }
        if (!constant.isEmpty()) {
            notes.add("Left out, being constant: " + String.join(", ", constant) + ".");
        }
        return new Screening(new Encoding(terms), notes);
    }

    /** A term for each group of categories but the first, which is the reference. */
    private static List<Term> indicators(
            int position, Column.Categorical column, Census census, long rows, List<String> notes) {
        long[] counts = census.counts().get(position);
        List<List<Integer>> groups = new ArrayList<>();
        List<Integer> rare = new ArrayList<>();
        List<Integer> unseen = new ArrayList<>();
        for (int category = 0; category < counts.length; category++) {
            if (counts[category] >= LEAST_ROWS) {
                groups.add(List.of(category));
            } else {
                (counts[category] > 0 ? rare : unseen).add(category);
            }
        }
        boolean ownGroup = rows(rare, counts) >= LEAST_ROWS;
        if (ownGroup) {
            groups.add(rare);
            groups.sort(Comparator.comparing(List::getFirst));
        }
        if (groups.size() < 2) {
            return List.of();
        }
        if (ownGroup) {
            notes.add(column.name() + ": categories with fewer than " + LEAST_ROWS + " rows are merged into one: "
                    + names(rare.stream(), column) + ".");
            rare = List.of();
        }
        if (!rare.isEmpty() || !unseen.isEmpty()) {
            notes.add(column.name() + ": categories with fewer than " + LEAST_ROWS + " rows count as the reference ("
                    + names(groups.getFirst().stream(), column) + "): "
                    + names(Stream.concat(rare.stream(), unseen.stream()).sorted(), column) + ".");
        }
        // A term's mean is published, and its denominator must not give away a small count of missing cells.
        double present = (double) (rows - census.present(position) < LEAST_ROWS ? rows : census.present(position));
        return groups.stream()
                .skip(1)
                .map(group -> new Term(position, List.copyOf(group), rows(group, counts) / present, INDICATOR_SCALE))
                .toList();
    }

    private static long rows(List<Integer> categories, long[] counts) {
        return categories.stream().mapToLong(category -> counts[category]).sum();
    }

    private static String names(Stream<Integer> categories, Column.Categorical column) {
        return categories.map(column.categories()::get).collect(Collectors.joining(", "));
    }
}
