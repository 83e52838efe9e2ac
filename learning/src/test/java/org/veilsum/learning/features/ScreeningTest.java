package org.veilsum.learning.features;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsum.learning.table.Column;
import org.veilsum.learning.table.Table;

class ScreeningTest {
    private static final List<Column> GRADE = List.of(new Column.Categorical("grade", List.of("a", "b", "c", "d")));
    private static final List<Column> DOSE = List.of(new Column.Numeric("dose"));

    @ParameterizedTest
    @CsvSource({
        "9 9 9 5, grade=b grade=c grade=d, 0",
        "9 9 9 4, grade=b grade=c, 1",
        "9 3 9 2, grade=b|d grade=c, 1",
        "1 9 9 0, grade=c, 1",
        "3 9 2 0, grade=b, 2",
        "9 1 1 1, '', 1"
    })
    void everyGroupOfCategoriesHasFiveRows(String counts, String terms, int notes) {
        long[] summed =
                Arrays.stream(counts.split(" ", -1)).mapToLong(Long::parseLong).toArray();
        Screening screening = Screening.of(
                GRADE, Census.of(GRADE, summed), Arrays.stream(summed).sum(), Map.of());
        assertThat(String.join(
                        " ",
                        screening.encoding().terms().stream()
                                .map(term -> term.name(GRADE))
                                .toList()))
                .isEqualTo(terms);
        assertThat(screening.notes()).hasSize(notes);
    }

    @ParameterizedTest
    @CsvSource({"0, 7, 4, true", "0, 7, 5, false", "1, 0, 4, true", "NaN, 7, 4, true", "0, 1, 5, false"})
    void aColumnThatFewRowsHaveIsSparse(double usual, double unusual, int rows, boolean sparse) {
        double[] cells = IntStream.range(0, 50)
                .mapToDouble(row -> row < rows ? unusual : usual)
                .toArray();
        long[] counts = Census.count(new Table(DOSE, new double[][] {cells}, new int[50]));
        assertThat(Census.of(DOSE, counts).sparse(0)).isEqualTo(sparse);
    }

    @Test
    void aConstantColumnIsLeftOutThoughItsMeanIsRounded() {
        double[] cells = {0.1, 0.1, 0.1, 0.1, 0.1, 0.1};
        double mean = Moments.sum(cells) / 6;
        Screening screening = Screening.of(
                DOSE,
                Census.of(DOSE, new long[] {0, 0, 6}),
                6,
                Map.of(0, Moments.of(6, mean, Moments.squares(cells, mean))));
        assertThat(screening.encoding().terms()).isEmpty();
        assertThat(screening.notes()).containsExactly("Left out, being constant: dose.");
    }

    @Test
    void roundingDoesNotGrowWithTheRows() {
        double[] cells = new double[1_000_000];
        Arrays.fill(cells, 0.1);
        assertThat(Moments.sum(cells)).isCloseTo(1e5, withinPercentage(1e-13));
    }

    @Test
    void aMissingCellCountsAsTheMean() {
        var encoding = new Encoding(List.of(Term.number(0, 10, 2), new Term(0, List.of(1), 0.25, 0.5)));
        assertThat(encoding.apply(new Table(DOSE, new double[][] {{1, Double.NaN, 14}}, new int[3])))
                .isDeepEqualTo(new float[][] {{-4.5f, 1.5f}, {0, 0}, {2, -0.5f}});
    }
}
