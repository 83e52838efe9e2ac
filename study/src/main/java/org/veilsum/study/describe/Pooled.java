package org.veilsum.study.describe;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.veilsum.learning.features.Census;
import org.veilsum.learning.features.Moments;
import org.veilsum.study.file.Rows;
import org.veilsum.study.file.Study;

/**
 * What is known of all sites' training rows before training. Columns are numbered as in {@link #cells}.
 *
 * @param classes the rows in each class, with 0 for one that is not trained on
 * @param moments of each column of numbers that has enough of them
 */
public record Pooled(long rows, long[] classes, Census census, Map<Integer, Moments> moments) {
    /** The predictors come first, then the label, then the time. */
    public static double[] cells(Rows own, int column) {
        int label = own.features().columns().size();
        return column < label ? own.features().values(column) : column == label ? own.labels() : own.times();
    }

    /** The names of the predictors that have missing cells. */
    public List<String> incomplete(Study study) {
        return IntStream.range(0, census.counts().size())
                .filter(column -> census.present(column) < rows)
                .mapToObj(column -> study.features().get(column).name())
                .toList();
    }
}
