package org.veilsum.study.describe;

import static org.veilsum.learning.features.Census.LEAST_ROWS;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.veilsum.learning.features.Moments;
import org.veilsum.learning.features.Term;
import org.veilsum.learning.stats.Quartiles;
import org.veilsum.learning.stats.Quartiles.Quartile;
import org.veilsum.learning.table.Column;
import org.veilsum.protocol.Abort;
import org.veilsum.study.file.Rows;
import org.veilsum.study.file.Study;
import org.veilsum.study.results.Description;
import org.veilsum.study.results.Description.Curve;
import org.veilsum.study.results.Description.Variable;
import org.veilsum.study.results.Design;
import org.veilsum.study.sum.Lazy;

/**
 * Describes the training rows. Counts, means and deviations are known from preparing the model; quartiles and curves take
 * two more sums. Describing the test rows too would give away their small cells as a difference.
 */
public final class Describer {
    /** A wider table is no Table 1, and its quartiles would be long sums. */
    private static final int MOST_COLUMNS_WITH_QUARTILES = 200;

    /** A sum over the same sites as every sum before it. */
    public interface Counts {
        long[] sum(String label, int length, Supplier<long[]> own) throws Abort;
    }

    /** Something to be worked out from the first sum and, if it adds to it, the second. */
    private interface Staged<T> extends Function<Batch, Supplier<T>> {}

    private final Design design;
    private final Pooled pooled;
    private final Supplier<Rows> rows;
    private final Batch first = new Batch();
    private final Map<Integer, Levels> groupings = new TreeMap<>();

    private Describer(Design design, Pooled pooled, Supplier<Rows> rows) {
        this.design = design;
        this.pooled = pooled;
        this.rows = rows;
    }

    public static Description run(Design design, Pooled pooled, Supplier<Rows> rows, Counts counts) throws Abort {
        return new Describer(design, pooled, rows).run(counts);
    }

    private Description run(Counts counts) throws Abort {
        List<Staged<Variable>> staged = variables();
        Staged<List<Curve>> stagedCurves = curves();
        first.sum(counts, "counts in wide bins");
        var second = new Batch();
        List<Supplier<Variable>> variables =
                staged.stream().map(variable -> variable.apply(second)).toList();
        Supplier<List<Curve>> curves = stagedCurves.apply(second);
        second.sum(counts, "counts in narrower bins");
        return new Description(
                pooled.rows(), variables.stream().map(Supplier::get).toList(), curves.get());
    }

    private List<Staged<Variable>> variables() {
        Study study = design.study();
        Map<Integer, List<List<Integer>>> groups = design.encoding().terms().stream()
                .collect(
                        Collectors.groupingBy(Term::column, Collectors.mapping(Term::categories, Collectors.toList())));
        List<Staged<Variable>> variables = new ArrayList<>();
        for (int i = 0; i < pooled.census().counts().size(); i++) {
            variables.add(predictor(i, groups.getOrDefault(i, List.of())));
        }
        int label = study.features().size();
        variables.add(study.classes().isEmpty() ? numeric(study.label().name(), label, pooled.rows(), 0) : classes());
        study.time().ifPresent(time -> variables.add(numeric(time, label + 1, pooled.rows(), 0)));
        return variables;
    }

    private Staged<Variable> predictor(int position, List<List<Integer>> groups) {
        Column column = design.study().features().get(position);
        long[] counts = pooled.census().counts().get(position);
        if (column instanceof Column.Numeric && (counts[2] > 0 || groups.isEmpty())) {
            return numeric(column.name(), position, pooled.census().present(position), counts[0]);
        }
        if (groups.isEmpty()) {
            return known(new Description.Withheld(column.name()));
        }
        Levels levels = column instanceof Column.Categorical listed
                ? Levels.of(column.name(), listed.categories(), counts, groups, pooled.rows())
                : Levels.of(column.name(), List.of("0", "1"), counts, List.of(List.of(1)), pooled.rows());
        groupings.put(position, levels);
        return known(levels.variable());
    }

    private Staged<Variable> classes() {
        Study study = design.study();
        List<List<Integer>> each =
                IntStream.range(1, study.classes().size()).mapToObj(List::of).toList();
        return known(Levels.of(study.label().name(), study.classes(), pooled.classes(), each, pooled.rows())
                .variable());
    }

    private Staged<Variable> numeric(String name, int position, long present, long zeros) {
        Moments moments = pooled.moments().get(position);
        if (moments == null) {
            return known(new Description.Withheld(name));
        }
        long missing = pooled.rows() - present;
        Function<List<Quartile>, Variable> variable = quartiles -> new Description.Numeric(
                name,
                missing == 0 || missing >= LEAST_ROWS ? OptionalLong.of(missing) : OptionalLong.empty(),
                moments.mean(),
                moments.deviation(),
                quartiles);
        if (moments.constant()
                || present < Quartiles.LEAST_ROWS
                || pooled.moments().size() > MOST_COLUMNS_WITH_QUARTILES) {
            return known(variable.apply(List.of()));
        }
        var quartiles = new Quartiles(moments, present, zeros);
        Supplier<Quartiles.Own> own = new Lazy<>(() -> quartiles.count(Pooled.cells(rows.get(), position)));
        Supplier<long[]> wide = first.add(quartiles.wideLength(), () -> quartiles.wide(own.get()));
        return second -> {
            Quartiles.Narrowing narrowing = quartiles.narrow(wide.get());
            Supplier<long[]> narrow = second.add(narrowing.length(), () -> narrowing.counts(own.get()));
            return () -> variable.apply(narrowing.quartiles(narrow.get()));
        };
    }

    private Staged<List<Curve>> curves() {
        Moments times = pooled.moments().get(design.study().features().size() + 1);
        if (times == null || times.constant()) {
            return known(List.of());
        }
        var curves = new Curves(first, times, pooled.classes()[1], rows);
        return second -> curves.byGroup(second, groupings);
    }

    private static <T> Staged<T> known(T value) {
        return _ -> () -> value;
    }
}
