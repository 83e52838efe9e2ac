package org.veilsum.study;

import java.util.Arrays;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.veilsum.learning.optimise.Order;
import org.veilsum.study.file.Rows;
import org.veilsum.study.file.Study;
import org.veilsum.study.privacy.RowSplit;

/**
 * A seeded split of a site's rows, by position. A group's rows stay on one side, and some row always trains. A private
 * study splits by {@link RowSplit} instead.
 */
public record HoldOut(int[] train, int[] test) {
    public static HoldOut of(Study study, Rows rows) {
        if (study.privacy().isPresent()) {
            boolean[] test = RowSplit.held(study, rows);
            return where(test.length, row -> test[row]);
        }
        int[] group = new int[rows.count()];
        Arrays.setAll(group, row -> rows.groups().length == 0 ? row : (int) rows.groups()[row]);
        int[] sizes = new int[Arrays.stream(group).max().orElse(-1) + 1];
        for (int member : group) {
            sizes[member]++;
        }
        double wanted = study.split().test() * group.length;
        boolean[] held = new boolean[sizes.length];
        int count = 0;
        for (int next : Order.shuffled(sizes.length, new Random(study.training().seed()))) {
            // A group is taken when that brings the count nearer to what is wanted.
            if (count + sizes[next] / 2.0 <= wanted && count + sizes[next] < group.length) {
                held[next] = true;
                count += sizes[next];
            }
        }
        return where(group.length, row -> held[group[row]]);
    }

    private static HoldOut where(int rows, IntPredicate held) {
        return new HoldOut(
                IntStream.range(0, rows).filter(held.negate()).toArray(),
                IntStream.range(0, rows).filter(held).toArray());
    }
}
