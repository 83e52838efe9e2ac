package org.veilsum.app.study;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WildCellsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"1e300,a,1 | dose | too large", "1,c,1 | kind | leave it empty to count as missing"})
    void theRefusalNamesTheColumnAndWhatToDo(String row, String column, String advice, @TempDir Path folder) {
        var bench = new Workbench(folder);
        bench.study("{task: binary, label: y, columns: {dose: number, kind: [a, b], y: [0, 1]}}");
        List<String> rows =
                IntStream.range(0, 30).mapToObj(i -> i + ",a," + i % 2).toList();
        bench.site("a", bench.write("a.csv", "dose,kind,y", rows));
        bench.site("b", bench.write("b.csv", "dose,kind,y", rows));
        bench.site("c", bench.write("c.csv", "dose,kind,y", List.of(row)));
        bench.simulate("split.test=0").refusedWith("'" + column + "'", advice);
    }
}
