package org.veilsum.study.describe;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.veilsum.learning.features.Moments;
import org.veilsum.learning.stats.LifeTable;
import org.veilsum.study.file.Rows;
import org.veilsum.study.results.Description.Curve;
import org.veilsum.study.results.Description.Group;
import org.veilsum.study.results.Description.Level;

/** Kaplan-Meier curves: of all rows from the first sum, and of groups, on a grid that their size allows, from the second. */
final class Curves {
    private static final int MOST_LEVELS = 6;
    private static final int MOST_COLUMNS = 10;

    private final Supplier<Rows> rows;
    private final Supplier<Optional<LifeTable>> overall;

    Curves(Batch first, Moments times, long events, Supplier<Rows> rows) {
        this.rows = rows;
        overall = table(first, LifeTable.grid(times, events), 1, () -> _ -> 0);
    }

    /** Asks for the groups of some columns, by position. What is returned gives all curves once that is summed. */
    Supplier<List<Curve>> byGroup(Batch second, Map<Integer, Levels> columns) {
        Optional<LifeTable> all = overall.get();
        if (all.isEmpty()) {
            return List::of;
        }
        List<Supplier<List<Curve>>> curves = new ArrayList<>();
        curves.add(() -> List.of(new Curve(Optional.empty(), all.get().curve(0))));
        columns.forEach((position, column) -> {
            double smallest =
                    column.levels().stream().mapToDouble(Level::share).min().orElseThrow();
            double[] ends = all.get().endsFor(smallest);
            if (ends.length > 0 && column.levels().size() <= MOST_LEVELS && curves.size() <= MOST_COLUMNS) {
                var table = table(second, ends, column.levels().size(), () -> {
                    double[] cells = rows.get().features().values(position);
                    return row -> column.level(cells[row]);
                });
                curves.add(() -> table.get().map(known -> curves(column, known)).orElse(List.of()));
            }
        });
        return () -> curves.stream().flatMap(part -> part.get().stream()).toList();
    }

    private Supplier<Optional<LifeTable>> table(
            Batch batch, double[] ends, int groups, Supplier<IntUnaryOperator> group) {
        Supplier<long[]> counts = batch.add(
                LifeTable.length(ends, groups),
                () -> LifeTable.count(
                        ends,
                        groups,
                        group.get(),
                        rows.get().times(),
                        rows.get().labels()));
        return () -> new LifeTable(ends, counts.get()).withoutSmallCells();
    }

    private static List<Curve> curves(Levels column, LifeTable table) {
        return IntStream.range(0, column.levels().size())
                .mapToObj(i -> new Curve(
                        Optional.of(new Group(
                                column.column(), column.levels().get(i).name())),
                        table.curve(i)))
                .toList();
    }
}
