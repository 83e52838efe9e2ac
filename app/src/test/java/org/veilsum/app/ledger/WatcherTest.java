package org.veilsum.app.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilsum.app.ledger.StudyRecord.State;
import org.veilsum.app.roles.Run;
import org.veilsum.protocol.ledger.Archive;
import org.veilsum.protocol.ledger.Commitment;

@Tag("full")
class WatcherTest {
    @TempDir
    Path folder;

    @Test
    void aWatcherFindsAWrongMaskedSumAndProvesIt() throws Exception {
        try (Anvil anvil = new Anvil()) {
            Staged study = new Staged(anvil, 3);
            Commitment wrong = study.altered(study.uploaded(Staged.SMALL, 3), true);
            study.coordinator.commit(wrong);
            Uploads uploads = Uploads.of(folder);
            for (int owner : new int[] {0, 1, 2, Archive.SUM}) {
                uploads.keep(wrong.entry(), owner, study.read(wrong.entry(), owner));
            }
            Object[] verify = {"ledger", "verify", study.record.address(), "--url", anvil.url()};
            Run.start(verify).exits(0).says("--uploads checks them too");
            Run.start(verify, "--uploads", uploads.folder()).exits(3).says("WRONG in chunk 7");
            assertThat(study.record.state()).isEqualTo(State.OPEN);

            Path watcher = folder.resolve("watcher");
            anvil.fund(AccountKey.make(watcher).getAddress());
            Run.start(verify, "--uploads", uploads.folder(), "--prove", watcher)
                    .exits(3)
                    .says("FORFEITED");
            Run.start("ledger", "withdraw", study.record.address(), "--url", anvil.url(), "--dir", watcher)
                    .exits(0)
                    .says("Withdrew 0.1 ether");
        }
    }
}
