package org.veilsum.learning.features;

import java.util.List;
import java.util.stream.IntStream;
import org.veilsum.learning.table.Table;

/** How a table's rows become a model's inputs. All sites use the same one. */
public record Encoding(List<Term> terms) {
    private static final int ROWS_AT_A_TIME = 256;

    /** Pixels from 0 to 1. They share one scale, which keeps a picture a picture and needs no statistics. */
    public static Encoding pixels(int count) {
        return new Encoding(
                IntStream.range(0, count).mapToObj(i -> Term.number(i, 0, 255)).toList());
    }

    public float[][] apply(Table table) {
        float[][] inputs = new float[table.rows()][terms.size()];
        for (int from = 0; from < inputs.length; from += ROWS_AT_A_TIME) {
            for (int i = 0; i < terms.size(); i++) {
                Term term = terms.get(i);
                double[] cells = table.values(term.column());
                for (int row = from; row < Math.min(from + ROWS_AT_A_TIME, inputs.length); row++) {
                    inputs[row][i] = (float) term.of(cells[row]);
                }
            }
        }
        return inputs;
    }
}
