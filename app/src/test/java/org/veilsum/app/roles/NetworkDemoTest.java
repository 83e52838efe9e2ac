package org.veilsum.app.roles;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NetworkDemoTest {
    @Test
    void separateProcessesGiveTheModelOfTheDemo(@TempDir Path root) {
        Run.start("demo", "--set=training.rounds=3", "--out", root.resolve("alone"))
                .exits(0);
        Run.start("demo", "--set=training.rounds=3", "--out", root.resolve("apart"), "--network")
                .exits(0)
                .says("Started site-4 as process");
        assertThat(root.resolve("apart/report.html")).content().contains("A rehearsal", "CC BY 4.0");
        assertThat(root.resolve("apart/model.safetensors"))
                .hasSameBinaryContentAs(root.resolve("alone/model.safetensors"));
    }
}
