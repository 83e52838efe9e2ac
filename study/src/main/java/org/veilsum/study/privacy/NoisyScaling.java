package org.veilsum.study.privacy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.veilsum.learning.features.Encoding;
import org.veilsum.learning.features.Moments;
import org.veilsum.learning.features.Term;
import org.veilsum.learning.privacy.Bounds;
import org.veilsum.learning.privacy.Octaves;
import org.veilsum.learning.table.Column;
import org.veilsum.protocol.Abort;
import org.veilsum.study.file.Rows;
import org.veilsum.study.file.Study;
import org.veilsum.study.privacy.NoisySums.Noised;
import org.veilsum.study.results.Design;

/**
 * Centres and scales the columns by three noised sums: their magnitudes, their means, and their spreads. Each takes
 * what it needs of the budget for this many rows, up to a cap, so a large study keeps nearly all of it for training.
 */
final class NoisyScaling {

    private static final double MAGNITUDES_CAP = 0.25;
    private static final double MOMENTS_CAP = 0.08;

    /** The share of the rows that a bin of magnitudes should stand out with. */
    private static final double VISIBLE = 0.08;

    /** The error wanted of a mean or a spread, as a share of half the column's range. */
    private static final double PRECISION = 0.01;

    private static final double INDICATOR_SCALE = 0.5;

    /** Turns any value into next to nothing. */
    private static final double MUTED_SCALE = 1e30;

    /** The design, and the numeric columns that noise hid. */
    record Scaled(Design design, List<String> hidden) {}

    private final NoisySums sums;
    private final Study study;
    private final Headcount count;
    private final Supplier<Rows> own;
    /** The label's position comes after the predictors'. */
    private final int label;

    private final SortedMap<Integer, Bounds> bounds = new TreeMap<>();
    /** Where each column that takes part in the sum of means starts in it. */
    private final SortedMap<Integer, Integer> starts = new TreeMap<>();

    NoisyScaling(NoisySums sums, Study study, Headcount count, Supplier<Rows> own) {
        this.sums = sums;
        this.study = study;
        this.count = count;
        this.own = own;
        label = study.features().size();
    }

    Scaled run() throws Abort {
        // Pixels share one fixed scale, so they need no statistics.
        int[] columns = IntStream.range(
                        study.image().isPresent() ? label : 0, study.classes().isEmpty() ? label + 1 : label)
                .toArray();
        int[] numeric = IntStream.of(columns).filter(i -> categories(i) == 0).toArray();
        findBounds(numeric);
        double[] means = means(columns);
        Map<Integer, Moments> moments = moments(means);

        List<Term> terms = new ArrayList<>();
        for (int column : starts.headMap(label).keySet()) {
            Moments known = moments.get(column);
            if (known != null) {
                terms.add(Term.number(column, known.mean(), known.deviation()));
            }
            for (int category = 1; category < categories(column); category++) {
                double share = Math.clamp(means[start(column) + category] / count.rows(), 0, 1);
                terms.add(new Term(column, List.of(category), share, INDICATOR_SCALE));
            }
        }
        if (terms.isEmpty()) {
            terms.add(new Term(0, categories(0) == 0 ? List.of() : List.of(0), 0, MUTED_SCALE));
        }
        Moments outcome = moments.getOrDefault(label, new Moments(0, 1));
        return new Scaled(
                new Design(
                        study,
                        study.image().isPresent() ? Encoding.pixels(label) : new Encoding(terms),
                        Term.number(label, outcome.mean(), outcome.deviation())),
                IntStream.of(numeric)
                        .filter(i -> !bounds.containsKey(i))
                        .mapToObj(i -> column(i).name())
                        .toList());
    }

    private void findBounds(int[] numeric) throws Abort {
        if (numeric.length == 0) {
            return;
        }
        var query = Query.counts("column magnitudes", numeric.length * Octaves.BINS, numeric.length, count.most());
        Noised sum = sum(query, VISIBLE / Octaves.CLEAR, MAGNITUDES_CAP, () -> {
            double[] counts = new double[query.length()];
            for (int i = 0; i < numeric.length; i++) {
                Octaves.count(cells(numeric[i]), counts, i * Octaves.BINS);
            }
            return counts;
        });
        for (int i = 0; i < numeric.length; i++) {
            int column = numeric[i];
            Octaves.bounds(sum.values(), i * Octaves.BINS, sum.noise()).ifPresent(found -> bounds.put(column, found));
        }
    }

    /** A categorical column's rows by category; a numeric one's total and its missing cells. A row adds to just one. */
    private double[] means(int[] columns) throws Abort {
        int length = 0;
        for (int column : columns) {
            if (bounds.containsKey(column) || categories(column) > 0) {
                starts.put(column, length);
                length += Math.max(2, categories(column));
            }
        }
        if (length == 0) {
            return new double[0];
        }
        var query = Query.totals("column means", length, starts.size(), count.most());
        return sum(query, PRECISION, MOMENTS_CAP, () -> {
                    double[] totals = new double[query.length()];
                    starts.forEach((column, start) -> add(column, totals, start));
                    return totals;
                })
                .values();
    }

    private void add(int column, double[] totals, int start) {
        Bounds known = bounds.get(column);
        if (known == null) {
            Arrays.stream(cells(column))
                    .filter(cell -> !Double.isNaN(cell))
                    .forEach(cell -> totals[start + (int) cell]++);
        } else {
            totals[start] = known.places(cells(column));
            totals[start + 1] =
                    (double) Arrays.stream(cells(column)).filter(Double::isNaN).count();
        }
    }

    private Map<Integer, Moments> moments(double[] means) throws Abort {
        Map<Integer, Moments> moments = new TreeMap<>();
        if (bounds.isEmpty()) {
            return moments;
        }
        List<Integer> columns = List.copyOf(bounds.keySet());
        List<Bounds> ranges = List.copyOf(bounds.values());
        double[] present = new double[columns.size()];
        double[] centres = new double[columns.size()];
        for (int i = 0; i < centres.length; i++) {
            int start = start(columns.get(i));
            present[i] = Math.clamp(count.rows() - means[start + 1], VISIBLE * count.rows(), count.rows());
            centres[i] = Math.clamp(means[start] / present[i], -1, 1);
        }
        var query = Query.totals("column spreads", centres.length, centres.length, count.most());
        Noised sum = sum(
                query,
                PRECISION,
                MOMENTS_CAP,
                () -> IntStream.range(0, centres.length)
                        .mapToDouble(i -> ranges.get(i).distances(cells(columns.get(i)), centres[i]))
                        .toArray());
        for (int i = 0; i < centres.length; i++) {
            moments.put(
                    columns.get(i),
                    ranges.get(i).moments(centres[i], sum.values()[i] / present[i], sum.noise() / present[i]));
        }
        return moments;
    }

    /** Spends what brings the noise down to this share of the rows, if the cap allows. */
    private Noised sum(Query query, double error, double cap, Supplier<double[]> values) throws Abort {
        return sums.statistic(query, sums.cost(query.sensitivity(), error * count.rows(), cap), values);
    }

    private int start(int column) {
        return starts.getOrDefault(column, 0);
    }

    private Column column(int position) {
        return position == label ? study.label() : study.features().get(position);
    }

    /** None for a numeric column. */
    private int categories(int position) {
        return column(position) instanceof Column.Categorical listed
                ? listed.categories().size()
                : 0;
    }

    private double[] cells(int position) {
        return position == label ? own.get().labels() : own.get().features().values(position);
    }
}
