package org.veilsum.app.roles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.veilsum.app.roles.Consortium.SITES;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SubtractionTest {
    @Test
    void addedRowIsSummedOnlyOnceItsLeakIsAccepted(@TempDir Path root) throws IOException {
        List<String> sites = SITES.subList(0, 3);
        try (Consortium all = new Consortium(root, sites)) {
            all.approve(sites);
            all.finish(sites);
            Files.writeString(all.rows("north"), "44,1.25,a,yes\n", StandardOpenOption.APPEND);
            all.set("name=again");
            all.approve(sites);
            String code = all.start("north")
                    .exits(3)
                    .says("by 1 row from one that was summed in trial")
                    .find("--accept-leak (\\S+)");
            Run north = all.start("north", "--accept-leak", code);
            all.finish(sites.subList(1, 3));
            north.exits(0);
            assertThat(all.audit("north", "leak accepted")).hasSize(1);
        }
    }
}
