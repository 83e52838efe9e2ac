package org.veilsum.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsum.protocol.Quorum;
import org.veilsum.study.file.Study;
import org.veilsum.study.file.StudyFile;

class DisclosureTest {
    @ParameterizedTest
    @CsvSource({
        "threshold-lattice, largest, true",
        "two-server, largest, true",
        "enclave, largest, false",
        "threshold-lattice, random, false"
    })
    void saysWhenTheCoordinatorIsTrustedWithTheCounts(String protocol, String selection, boolean trusted) {
        Study study =
                StudyFile.parse("""
                task: binary
                label: y
                columns: {a: number, y: [0, 1]}
                training: {algorithm: fedavg, share: 0.5}
                """, "test", List.of("protocol.name=" + protocol, "training.selection=" + selection));
        var disclosure = new Disclosure(study, Protocols.Choice.of(study), Quorum.of(4, OptionalInt.empty(), 3));
        assertThat(disclosure.topics().toString().contains("THE COORDINATOR IS TRUSTED"))
                .isEqualTo(trusted);
    }
}
