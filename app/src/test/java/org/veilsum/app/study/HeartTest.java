package org.veilsum.app.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@Tag("full")
class HeartTest {
    private static final Path DATA = Path.of(System.getProperty("veilsum.data"), "heart");
    private static final String FEDAVG = "training.algorithm=fedavg";
    private static final String LATTICE = "protocol.name=threshold-lattice";

    @TempDir
    Path folder;

    private Workbench draft(String initOptions) {
        var bench = new Workbench(folder);
        List<String> init = new ArrayList<>(List.of(("init " + initOptions).split(" ", -1)));
        for (String site : List.of("cleveland", "hungarian", "switzerland", "va")) {
            init.add(DATA.resolve(site + "_train.csv").toString());
            bench.site(site, init.getLast(), DATA.resolve(site + "_test.csv").toString());
        }
        bench.study(Workbench.run(init.toArray(String[]::new)).succeeded().out());
        return bench;
    }

    @ParameterizedTest
    @ValueSource(strings = {"--label=disease", "--label=disease --categorical=cp,restecg"})
    void fedAvgWorksUntuned(String initOptions) throws IOException {
        JsonNode test = draft(initOptions).summary(FEDAVG).get("test");
        assertThat(test.get("rows").intValue()).isEqualTo(254);
        assertThat(test.get("accuracy").doubleValue()).isGreaterThanOrEqualTo(0.78);
        assertThat(test.get("auc").doubleValue()).isGreaterThanOrEqualTo(0.87);
    }

    @Test
    void theModelIsTheSameUnderPlainAndBothModes() throws IOException {
        Workbench bench = draft("--label=disease");
        assertThat(bench.model(FEDAVG))
                .isEqualTo(bench.model(FEDAVG, LATTICE, "protocol.mode=direct"))
                .isEqualTo(bench.model(FEDAVG, LATTICE, "protocol.mode=hybrid"));
    }

    @Test
    void theStudyFinishesWithoutADroppedSite() throws IOException {
        JsonNode rounds =
                draft("--label=disease").summary(FEDAVG, LATTICE, "--drop=va@3").get("rounds");
        assertThat(rounds.size()).isGreaterThan(3);
        for (JsonNode round : rounds) {
            assertThat(round.get("sites").size()).isEqualTo(round.get("round").intValue() < 3 ? 4 : 3);
        }
    }
}
