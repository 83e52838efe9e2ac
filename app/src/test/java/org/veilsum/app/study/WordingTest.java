package org.veilsum.app.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the commands tell a study lead about a run that was not quite what the figures suggest. */
class WordingTest {
    private Workbench bench;

    @BeforeEach
    void fourSites(@TempDir Path folder) {
        bench = new Workbench(folder);
        bench.study("{task: binary, label: y, columns: {dose: number, y: [0, 1]}}");
        var random = new Random(1);
        for (String site : List.of("a", "b", "c", "d")) {
            List<String> rows = Stream.generate(random::nextGaussian)
                    .limit(50)
                    .map(x -> 1e-6 * x + ",w," + (x + random.nextGaussian() > 0 ? 1 : 0))
                    .toList();
            bench.site(site, bench.write(site + ".csv", "dose,ward,y", rows));
        }
    }

    @Test
    void aLostSiteIsNamedBesideTheScores() {
        assertThat(bench.simulate("training.algorithm=fedavg", "training.rounds=3", "--drop=d@2")
                        .succeeded()
                        .out())
                .contains("Site d was in 1 of the 3 rounds, and its test rows are not scored.")
                .containsOnlyOnce("Site ");
    }

    @Test
    void noTestRowsGiveNoTableOfScores() {
        assertThat(bench.simulate("split.test=0").succeeded().out())
                .contains("There are no test rows")
                .doesNotContain("undefined");
    }

    @Test
    void aFileWithNoHeaderIsToldToGetOne() {
        bench.site("e", bench.write("e.csv", "0.5,?,1", List.of("0.7,w,0")));
        bench.simulate().refusedWith("site e", "add a first line that names the columns");
    }

    @Test
    void aRatioInTinyUnitsIsShownForARiseThatSuitsThem() {
        assertThat(bench.simulate().succeeded().out()).containsPattern("dose, per \\S+ +\\d\\.\\d{3} ");
    }

    @Test
    void aNoteThatAllFilesShareIsGivenOnce() {
        assertThat(bench.simulate().succeeded().err())
                .containsOnlyOnce("not read: 'ward'")
                .contains("a, b, c, d: ");
    }

    @Test
    void predictNamesARowThatItPassedOver() {
        bench.simulate().succeeded();
        String file = bench.write("new.csv", "id,dose", List.of("p1,1e-6", "p2,2e-6", "Total,3e-6"));
        var result = Workbench.run("predict", bench.out().toString(), file).succeeded();
        assertThat(result.out()).hasLineCount(3);
        assertThat(result.err()).containsIgnoringCase("line 4");
    }
}
