package org.veilsum.app.ledger;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.veilsum.app.store.Document;
import org.veilsum.app.store.DurableFile;
import org.veilsum.app.store.Folder;
import org.veilsum.crypto.Prg;
import org.veilsum.learning.BadInput;
import org.web3j.crypto.Credentials;
import org.web3j.crypto.ECKeyPair;
import org.web3j.utils.Numeric;

/** A party's Ethereum key, in a file of its folder that only the owner can read. */
final class AccountKey {
    private static final String FILE = "ledger-account.json";
    private static final String KIND = "ledger account";
    private static final int BYTES = 32;

    private AccountKey() {}

    static Credentials fresh() {
        return Credentials.create(ECKeyPair.create(Prg.freshSeed()));
    }

    /** The folder's key, made now if it has none. An existing key may hold ether, so it is never replaced. */
    static Credentials make(Path path) throws IOException {
        if (!Files.exists(path.resolve(FILE))) {
            try (Folder folder = Folder.create(path)) {
                if (!Files.exists(folder.resolve(FILE))) {
                    byte[] secret = Numeric.toBytesPadded(fresh().getEcKeyPair().getPrivateKey(), BYTES);
                    DurableFile.replaceSecret(
                            folder.resolve(FILE),
                            Document.encode(Document.create(KIND).put("secret", secret)));
                }
            }
        }
        return in(path);
    }

    static Credentials in(Path folder) throws IOException {
        Path file = folder.resolve(FILE);
        if (!Files.exists(file)) {
            throw new BadInput(folder + " has no Ethereum account. Make one: veilsum ledger account --dir " + folder);
        }
        Document document = Document.read(DurableFile.ownerOnly(file), KIND);
        byte[] secret = document.bytes("secret");
        if (secret.length != BYTES) {
            throw document.damaged("secret");
        }
        return Credentials.create(ECKeyPair.create(secret));
    }
}
