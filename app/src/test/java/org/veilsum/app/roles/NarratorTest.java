package org.veilsum.app.roles;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilsum.app.audit.AuditLog;
import org.veilsum.app.link.Notice;
import org.veilsum.app.status.Monitor;
import org.veilsum.app.status.Status;
import org.veilsum.app.store.Folder;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Identity;
import org.veilsum.protocol.PartyId;

class NarratorTest {
    @Test
    void strangersNeitherWriteInTheAuditLogNorCrowdOutARefusal(@TempDir Path root) throws IOException, Abort {
        Monitor monitor = new Monitor(
                new Status.Subject(PartyId.COORDINATOR, "trial", "hash", "functional"), List.of(), Optional.empty());
        try (Folder folder = Folder.hold(root);
                AuditLog audit = AuditLog.open(folder, Identity.fresh(PartyId.COORDINATOR))) {
            Narrator narrator = new Narrator(monitor, audit, new PrintWriter(Writer.nullWriter()));
            for (int i = 0; i < 2000; i++) {
                narrator.tell(new Notice.TurnedAway("a caller", "foreign, CN=graffiti " + i, Optional.of("foreign")));
            }
            narrator.tell(new Notice.TurnedAway("west", "revoked", Optional.empty()));
        }
        assertThat(Files.readString(root.resolve("audit.log")))
                .hasLineCount(3)
                .contains("Refused a caller: foreign", "Refused west: revoked")
                .doesNotContain("graffiti");
    }
}
