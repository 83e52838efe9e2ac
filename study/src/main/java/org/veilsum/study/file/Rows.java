package org.veilsum.study.file;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.veilsum.learning.BadInput;
import org.veilsum.learning.image.Images;
import org.veilsum.learning.table.Column;
import org.veilsum.learning.table.Findings;
import org.veilsum.learning.table.Spelling;
import org.veilsum.learning.table.Table;
import org.veilsum.learning.table.TableReader;

/**
 * A site's rows for one study, each with its outcome.
 *
 * @param features the columns of {@link Study#features()}, in that order
 * @param labels the index of each row's class, or its value for regression; never missing
 * @param times each row's follow-up time; empty unless the task is survival
 * @param groups a whole number that rows with the same {@code split.group} share, and a row that lacks one has to
 *     itself; empty without that key
 * @param leftOut how many rows of the file had no label or no time
 */
public record Rows(Table features, double[] labels, double[] times, double[] groups, int leftOut) {

    /** Loads a table or images for training or testing. A file with a problem, or with no usable row, is bad input. */
    public static Rows load(Study study, Path source) {
        Findings findings = new Findings(source);
        Rows rows = inspect(study, source, findings);
        findings.throwIfAny();
        return rows;
    }

    /** As {@link #load}, but leaves the problems in {@code findings}. The rows mean nothing if there are any. */
    public static Rows inspect(Study study, Path source, Findings findings) {
        int label = study.features().size();
        Table table = read(study, source, true, findings);
        double[] labels = table.values(label);
        double[] times = study.time().isPresent() ? table.values(label + 1) : new double[0];
        double[] groups = study.split().group().isPresent() ? groups(table) : new double[0];
        for (int row = 0; row < times.length; row++) {
            if (times[row] < 0) {
                findings.problem(
                        table.line(row), study.time().orElseThrow(), () -> "a follow-up time cannot be negative.");
            }
        }
        int[] kept = IntStream.range(0, table.rows())
                .filter(row -> !Double.isNaN(labels[row]) && (times.length == 0 || !Double.isNaN(times[row])))
                .toArray();
        if (kept.length == 0 && findings.problemCount() == 0) {
            findings.problem(
                    table.rows() == 0
                            ? "has a header but no data rows."
                            : "no row has a value for "
                                    + Spelling.quote(study.label().name())
                                    + study.time()
                                            .map(time -> " and " + Spelling.quote(time))
                                            .orElse("") + ".");
        }
        Rows all = new Rows(table.firstColumns(label), labels, times, groups, table.rows() - kept.length);
        return all.leftOut == 0 ? all : all.select(kept);
    }

    /** Loads the predictors alone, for prediction: the outcome is not read and every data row is kept. */
    public static Table loadFeatures(Study study, Path source, Findings findings) {
        Table table = read(study, source, false, findings);
        findings.throwIfAny();
        return table;
    }

    /** The predictors and then, with the {@code outcome}, the label and whichever of time and group the study has. */
    private static Table read(Study study, Path source, boolean outcome, Findings findings) {
        if (!study.hasColumns()) {
            throw new BadInput("this study lists no columns, since each site's own code reads its data. So there is"
                    + " nothing to look for in " + source + ".");
        }
        Optional<Images> images = study.image().flatMap(_ -> Images.at(source));
        if (images.isPresent()) {
            if (study.classes().isEmpty()
                    || study.time().isPresent()
                    || study.split().group().isPresent()) {
                throw new BadInput(source + " holds images with classes, so it cannot serve for regression, survival or"
                        + " split.group. Give a table with one column for each pixel.");
            }
            Column.Categorical label = new Column.Categorical(study.label().name(), study.classes());
            return images.get()
                    .read(study.image().orElseThrow(), Optional.of(label).filter(_ -> outcome), findings);
        }
        List<Column> columns = new ArrayList<>(study.features());
        if (outcome) {
            columns.add(study.label());
            study.time().ifPresent(time -> columns.add(new Column.Numeric(time)));
        }
        return TableReader.read(source, columns, study.split().group().filter(_ -> outcome), findings);
    }

    /** A key is the index of the first row that has it, so a row's own index is free for a row with none. */
    private static double[] groups(Table table) {
        double[] keys = table.values(table.columns().size() - 1);
        return IntStream.range(0, keys.length)
                .mapToDouble(row -> Double.isNaN(keys[row]) ? row : keys[row])
                .toArray();
    }

    public int count() {
        return labels.length;
    }

    /** The given rows, in the given order. */
    public Rows select(int[] rows) {
        return new Rows(features.select(rows), pick(labels, rows), pick(times, rows), pick(groups, rows), leftOut);
    }

    private static double[] pick(double[] column, int[] rows) {
        return column.length == 0 ? column : Table.select(column, rows);
    }

    @Override
    public String toString() {
        return count() + " rows";
    }
}
