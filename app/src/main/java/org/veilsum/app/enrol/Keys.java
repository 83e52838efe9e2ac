package org.veilsum.app.enrol;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.PrivateKey;
import org.veilsum.app.store.Document;
import org.veilsum.app.store.DurableFile;
import org.veilsum.crypto.Prg;
import org.veilsum.learning.BadInput;
import org.veilsum.protocol.Identity;
import org.veilsum.protocol.PartyId;
import tools.jackson.databind.node.ObjectNode;

/** A party's private keys. It makes them itself, and they never leave its folder. */
public final class Keys {
    static final String FILE = "keys.json";

    /** Keys that await a roster that lists them. */
    static final String NEXT = "keys.next.json";

    private static final String KIND = "keys";

    private final Identity identity;
    private final KeyPair tls;

    private Keys(Identity identity, KeyPair tls) {
        this.identity = identity;
        this.tls = tls;
    }

    /** The keys in this file, which are made first if it is not there. */
    static Keys obtain(Path file, PartyId id) throws IOException {
        if (!Files.exists(file)) {
            ObjectNode keys = Document.create(KIND).put("name", id.name()).put("secret", Prg.freshSeed());
            DurableFile.replaceSecret(file, Document.encode(TlsKeys.write(keys, TlsKeys.fresh())));
        }
        Keys keys = read(file);
        if (!keys.id().equals(id)) {
            throw new BadInput(file + " holds the keys of " + keys.id() + ". Each party needs a folder of its own.");
        }
        return keys;
    }

    /** The keys of the party whose folder this is. */
    public static Keys in(Path folder) throws IOException {
        if (!Files.exists(folder.resolve(FILE))) {
            throw new BadInput(folder + " holds no keys. 'veilsum enrol request' makes them, or for the lead"
                    + " 'veilsum enrol lead'.");
        }
        return read(folder.resolve(FILE));
    }

    static Keys read(Path file) throws IOException {
        Document keys = Document.read(DurableFile.ownerOnly(file), KIND);
        byte[] secret = keys.bytes("secret");
        if (secret.length != Prg.SEED_BYTES) {
            throw keys.damaged("secret");
        }
        return new Keys(new Identity(Applicant.name(keys), secret), TlsKeys.read(keys));
    }

    public PartyId id() {
        return identity.id();
    }

    public Identity identity() {
        return identity;
    }

    public PrivateKey tls() {
        return tls.getPrivate();
    }

    public Applicant applicant() {
        return new Applicant(id(), identity.publicIdentity(), tls.getPublic());
    }
}
