package org.veilsum.app.roles;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DealerCommandTest {
    @Test
    void onlyAnEarlierDealIsWrittenOver(@TempDir Path root) throws IOException {
        try (Consortium all = new Consortium(root, List.of("north", "east", "south", "dealer"))) {
            all.set("protocol.name=threshold-paillier");
            Path keys = all.dir("dealer").resolve("keys.json");
            byte[] before = Files.readAllBytes(keys);
            all.start("dealer", "--out", keys).exits(2).says("is not a deal");
            assertThat(keys).hasBinaryContent(before);

            Path deal = root.resolve("deal");
            all.start("dealer", "--out", deal).exits(0);
            byte[] first = Files.readAllBytes(deal);
            all.start("dealer", "--out", deal, "--set=name=again").exits(0);
            assertThat(Files.readAllBytes(deal)).isNotEqualTo(first);
        }
    }
}
