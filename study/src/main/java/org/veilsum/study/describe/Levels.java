package org.veilsum.study.describe;

import static org.veilsum.learning.features.Census.LEAST_ROWS;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.veilsum.study.results.Description;
import org.veilsum.study.results.Description.Level;

/**
 * A column's categories as lines that add up to all rows. A small count is never blanked, since the total would give it
 * back. It is added to another line.
 *
 * @param lines for each category and, last, for a missing cell, the position of its level
 */
record Levels(String column, List<Level> levels, int[] lines) {
    /**
     * Follows the model's own merging, so that nothing is learnt by comparing the two.
     *
     * @param groups the categories of each level but the first, which takes the rest
     */
    static Levels of(String column, List<String> words, long[] counts, List<List<Integer>> groups, long rows) {
        long missing = rows
                - IntStream.range(0, words.size()).mapToLong(i -> counts[i]).sum();
        int[] lines = new int[words.size() + 1];
        for (int group = 0; group < groups.size(); group++) {
            for (int category : groups.get(group)) {
                lines[category] = group + 1;
            }
        }
        lines[words.size()] = missing >= LEAST_ROWS ? groups.size() + 1 : 0;
        List<Level> levels = new ArrayList<>();
        for (int line = 0; line <= groups.size() + 1; line++) {
            List<String> names = new ArrayList<>();
            long count = 0;
            for (int i = 0; i < lines.length; i++) {
                long held = i < words.size() ? counts[i] : missing;
                if (lines[i] == line && held > 0) {
                    names.add(i < words.size() ? words.get(i) : "missing");
                    count += held;
                }
            }
            if (count > 0) {
                levels.add(new Level(String.join(" or ", names), count, (double) count / rows));
            }
        }
        return new Levels(column, levels, lines);
    }

    int level(double cell) {
        return lines[Double.isNaN(cell) ? lines.length - 1 : (int) cell];
    }

    Description.Variable variable() {
        return levels.stream().allMatch(level -> level.count() >= LEAST_ROWS)
                ? new Description.Categorical(column, levels)
                : new Description.Withheld(column);
    }
}
