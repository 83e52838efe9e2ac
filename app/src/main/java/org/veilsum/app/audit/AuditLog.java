package org.veilsum.app.audit;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.veilsum.app.store.Folder;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Identity;
import org.veilsum.protocol.PublicIdentity;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A party's audit log, open for writing. An entry is on disk when {@link #add} returns. No entry holds a secret. */
public final class AuditLog implements AutoCloseable {
    private final Path folder;
    private final FileChannel file;
    private Identity signer;
    private Head head;

    private AuditLog(Path folder, FileChannel file, Identity signer, Head head) {
        this.folder = folder;
        this.file = file;
        this.signer = signer;
        this.head = head;
    }

    /** Opens the log or begins it. One that was cut short is refused, since new entries would cover that up. */
    public static AuditLog open(Folder folder, Identity identity) throws IOException, Abort {
        return open(folder, identity, identity);
    }

    /** As {@link #open(Folder, Identity)}, and hands the log to the next key unless that has happened. */
    public static AuditLog open(Folder folder, Identity old, Identity next) throws IOException, Abort {
        Path log = folder.resolve(Lines.FILE);
        if (!Head.isIn(folder.path()) && !Files.exists(log)) {
            Head.start(old.id().name(), old.publicIdentity()).write(folder.path(), old);
        }
        FileChannel file =
                FileChannel.open(log, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
        try {
            Head head = recover(folder.path(), file, List.of(old, next));
            AuditLog opened = new AuditLog(folder.path(), file, head.hasKey(next.publicIdentity()) ? next : old, head);
            if (head.entries() == 0) {
                opened.append("log begun", details().put("party", old.id().name()), Optional.of(old));
            }
            if (!opened.head.hasKey(next.publicIdentity())) {
                opened.append("keys renewed", details(), Optional.of(next));
            }
            return opened;
        } catch (Abort e) {
            file.close();
            throw new Abort(
                    e.reason(),
                    e.getMessage() + ". Keep audit.log and audit.head as evidence; once both are moved out of "
                            + folder.path() + ", a new log begins.");
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    /** A kill may have left a whole line that the stored head does not count yet, or the start of one. */
    private static Head recover(Path folder, FileChannel file, List<Identity> owners) throws IOException, Abort {
        Path log = folder.resolve(Lines.FILE);
        Head stored = Head.read(folder);
        Abort.check(
                owners.stream().anyMatch(owner -> stored.hasKey(owner.publicIdentity())),
                log + " is signed with another party's key");
        Abort.check(file.size() >= stored.bytes(), log + " was cut short");
        Head head = stored;
        InputStream in = new BufferedInputStream(Channels.newInputStream(file.position(head.bytes())));
        for (Optional<byte[]> line = Lines.next(in); line.isPresent(); line = Lines.next(in)) {
            head = Lines.follow(log, head, line.get());
        }
        file.truncate(head.bytes()).position(head.bytes());
        return head;
    }

    /** An entry's own fields, for the caller to fill. */
    public static ObjectNode details() {
        return JsonMapper.shared().createObjectNode();
    }

    public void add(String event, ObjectNode details) {
        try {
            append(event, details, Optional.empty());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private synchronized void append(String event, ObjectNode details, Optional<Identity> heir) throws IOException {
        heir.ifPresent(next -> details.put(Lines.KEY, next.publicIdentity().encode()));
        byte[] line = Lines.write(head, event, details, signer);
        Channels.newOutputStream(file).write(line);
        file.force(false);
        signer = heir.orElse(signer);
        head = Lines.after(head, line, heir.map(Identity::publicIdentity).orElse(head.key()));
        head.write(folder, signer);
    }

    public synchronized Head head() {
        return head;
    }

    /**
     * Checks every line of a log, also while its party runs, and returns its end.
     *
     * @param keys the true key of the party with the given name
     * @param noted a line's hash that was noted earlier, which shows a log and its head put back from an older copy
     */
    public static Head verify(Path folder, Function<String, PublicIdentity> keys, Optional<String> noted)
            throws IOException, Abort {
        Path log = folder.resolve(Lines.FILE);
        Abort.check(Files.exists(log), log + " is missing");
        Head stored = Head.read(folder);
        Abort.check(
                stored.hasKey(keys.apply(stored.party())), log + " is not signed with the key of " + stored.party());
        Head head = Head.start(stored.party(), stored.key());
        // Taken first, so that what a running party writes meanwhile is not held against it.
        long size = Files.size(log);
        boolean hasNoted = noted.isEmpty();
        try (InputStream in = new BufferedInputStream(Files.newInputStream(log))) {
            for (Optional<byte[]> line = Lines.next(in); line.isPresent(); line = Lines.next(in)) {
                head = Lines.follow(log, head, line.get());
                Abort.check(
                        head.entries() != stored.entries() || head.hash().equals(stored.hash()),
                        log + " was rewritten: it is not the log whose end " + stored.party() + " signed");
                hasNoted |= noted.filter(head.hash()::equalsIgnoreCase).isPresent();
            }
        }
        Abort.check(
                head.entries() >= stored.entries(),
                log + " was cut short: it has " + head.entries() + " entries of " + stored.entries());
        Abort.check(hasNoted, log + " has no entry with the noted hash: it is an older copy, or another log");
        Abort.check(
                head.bytes() >= size,
                log + " ends in " + (size - head.bytes()) + " unsigned bytes, after " + head.entries()
                        + " intact entries."
                        + " Either they were added, or the party was killed as it wrote; its next start removes them");
        return head;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
