package org.veilsum.app.audit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.veilsum.app.store.Document;
import org.veilsum.app.store.DurableFile;
import org.veilsum.crypto.Hash;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Identity;
import org.veilsum.protocol.PublicIdentity;

/**
 * The end of a log: how long it is, the hash of its last line, and the key that signs the next. The party keeps one
 * beside the log, signed, so that nobody without its key can drop lines from the end unnoticed.
 */
public record Head(String party, long entries, long bytes, String hash, PublicIdentity key) {
    private static final String FILE = "audit.head";
    private static final String KIND = "audit head";

    static Head start(String party, PublicIdentity key) {
        return new Head(party, 0, 0, "", key);
    }

    static boolean isIn(Path folder) {
        return Files.exists(folder.resolve(FILE));
    }

    /** The stored head, which the key that it names has signed. The caller decides whether that is the right key. */
    static Head read(Path folder) throws IOException, Abort {
        Abort.check(isIn(folder), folder.resolve(FILE) + " is missing, so the log may have been cut short");
        Document file = Document.read(folder.resolve(FILE), KIND);
        Head head = new Head(
                file.text("party"),
                file.node().path("entries").asLong(0),
                file.node().path("bytes").asLong(0),
                file.text("hash"),
                file.value("key", PublicIdentity::decode));
        Abort.check(head.key.verifies(head.digest(), file.bytes("signature")), folder.resolve(FILE) + " was altered");
        return head;
    }

    void write(Path folder, Identity signer) throws IOException {
        DurableFile.replace(
                folder.resolve(FILE),
                Document.encode(Document.create(KIND)
                        .put("party", party)
                        .put("entries", entries)
                        .put("bytes", bytes)
                        .put("hash", hash)
                        .put("key", key.encode())
                        .put("signature", signer.sign(digest()))));
    }

    public boolean hasKey(PublicIdentity other) {
        return Arrays.equals(key.encode(), other.encode());
    }

    private byte[] digest() {
        return Hash.of(KIND)
                .add(party)
                .add(entries)
                .add(bytes)
                .add(hash)
                .add(key.encode())
                .done();
    }
}
