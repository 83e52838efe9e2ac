package org.veilsum.app.ledger;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import org.veilsum.app.store.Document;
import org.veilsum.learning.AtomicFile;
import org.veilsum.learning.BadInput;
import org.veilsum.protocol.ledger.Archive;
import org.veilsum.protocol.ledger.Entry;
import org.veilsum.protocol.ledger.Part;

/** The masked vectors on disk: a folder for each sum, and in it a file for each site and one for the total. */
record Uploads(Path folder) implements Archive {
    /** Where a coordinator keeps them. */
    static Uploads of(Path party) {
        return new Uploads(party.resolve("ledger").resolve("uploads"));
    }

    static Part.Kind kind(int owner) {
        return owner == SUM ? Part.Kind.SUM : Part.Kind.UPLOAD;
    }

    Path file(Entry entry, int owner) {
        return folder.resolve(HexFormat.of().formatHex(entry.id()))
                .resolve(owner == SUM ? "sum" : "site-" + (owner + 1));
    }

    @Override
    public void keep(Entry entry, int owner, byte[] bulk) {
        try {
            AtomicFile.write(file(entry, owner), out -> {
                out.write(Document.VERSION);
                out.write(bulk);
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public byte[] read(Entry entry, int owner) {
        Path file = file(entry, owner);
        int length = entry.bulk().bytes(kind(owner));
        try (InputStream in = Files.newInputStream(file)) {
            Document.checkVersion(file, in.read());
            byte[] bulk = in.readNBytes(length + 1);
            if (bulk.length != length) {
                throw new BadInput(file + " is damaged: it has the wrong length");
            }
            return bulk;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
