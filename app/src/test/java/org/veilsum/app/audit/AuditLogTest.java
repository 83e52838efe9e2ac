package org.veilsum.app.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilsum.app.store.Folder;
import org.veilsum.learning.BadInput;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Identity;
import org.veilsum.protocol.PartyId;

class AuditLogTest {
    private final Identity identity = Identity.fresh(PartyId.site("north"));

    @TempDir
    Path root;

    private Path log;
    private List<String> lines;

    @BeforeEach
    void write() throws IOException, Abort {
        for (int sum = 1; sum <= 4; sum++) {
            add(identity, sum);
        }
        log = root.resolve("audit.log");
        lines = new ArrayList<>(Files.readAllLines(log));
    }

    private void add(Identity signer, int sum) throws IOException, Abort {
        try (Folder folder = Folder.hold(root);
                AuditLog audit = AuditLog.open(folder, signer)) {
            audit.add("release", AuditLog.details().put("sum", sum).put("of", "two\nlines"));
        }
    }

    private Head verify() throws IOException, Abort {
        return AuditLog.verify(root, _ -> identity.publicIdentity(), Optional.empty());
    }

    @Test
    void everyChangedByteIsNoticed() throws IOException, Abort {
        assertThat(verify().entries()).isEqualTo(5);
        byte[] intact = Files.readAllBytes(log);
        for (int at = 0; at < intact.length; at += 3) {
            byte[] edited = intact.clone();
            edited[at] ^= (byte) (at % 2 == 0 ? 1 : 0x20);
            Files.write(log, edited);
            assertThatThrownBy(this::verify).as("byte " + at).isInstanceOfAny(Abort.class, BadInput.class);
        }
    }

    @Test
    void editedAndRemovedLinesAreNamed() throws IOException {
        Files.writeString(log, Files.readString(log).replace("\"sum\":2", "\"sum\":7"));
        assertThatThrownBy(this::verify).hasMessageContaining("line 3 was altered");
        lines.remove(1);
        Files.write(log, lines);
        assertThatThrownBy(this::verify).hasMessageContaining("line 2 does not follow");
    }

    @Test
    void truncationIsNoticedAndNotWrittenOver() throws IOException {
        Files.write(log, lines.subList(0, 4));
        assertThatThrownBy(this::verify).hasMessageContaining("4 entries of 5");
        assertThatThrownBy(() -> add(identity, 5)).hasMessageContaining("cut short");
        Path head = root.resolve("audit.head");
        Files.writeString(head, Files.readString(head).replace("\"entries\" : 5", "\"entries\" : 4"));
        assertThatThrownBy(this::verify).hasMessageContaining("audit.head was altered");
        Files.delete(head);
        assertThatThrownBy(this::verify).hasMessageContaining("audit.head is missing");
    }

    @Test
    void olderCopyIsNoticedByANotedHead() throws IOException, Abort {
        String head = Files.readString(root.resolve("audit.head"));
        add(identity, 5);
        Optional<String> noted = Optional.of(verify().hash());
        assertThat(AuditLog.verify(root, _ -> identity.publicIdentity(), noted).entries())
                .isEqualTo(6);
        Files.write(log, lines);
        Files.writeString(root.resolve("audit.head"), head);
        assertThatThrownBy(() -> AuditLog.verify(root, _ -> identity.publicIdentity(), noted))
                .hasMessageContaining("older copy");
    }

    @Test
    void logUnderAnotherKeyIsRefused() throws IOException, Abort {
        Files.delete(log);
        Files.delete(root.resolve("audit.head"));
        add(Identity.fresh(identity.id()), 1);
        assertThatThrownBy(this::verify).hasMessageContaining("not signed with the key of north");
    }

    @Test
    void killWhileWritingLosesNothingWhole() throws IOException, Abort {
        String head = Files.readString(root.resolve("audit.head"));
        add(identity, 5);
        Files.writeString(root.resolve("audit.head"), head);
        Files.writeString(log, "{\"version\":1,\"ent", StandardOpenOption.APPEND);
        assertThatThrownBy(this::verify).hasMessageContaining("17 unsigned bytes, after 6 intact entries");
        add(identity, 6);
        assertThat(verify().entries()).isEqualTo(7);
    }
}
