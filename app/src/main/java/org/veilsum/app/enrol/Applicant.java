package org.veilsum.app.enrol;

import java.io.IOException;
import java.nio.file.Path;
import java.security.PublicKey;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.veilsum.app.store.Document;
import org.veilsum.crypto.Hash;
import org.veilsum.learning.BadInput;
import org.veilsum.protocol.Identity;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.PublicIdentity;
import tools.jackson.databind.node.ObjectNode;

/** A party's name and public keys: what it asks the lead to certify, and what the roster then lists. */
public record Applicant(PartyId id, PublicIdentity identity, PublicKey tls) {
    private static final String KIND = "request";

    /** A name is part of file names and messages, and is read out by phone. */
    private static final Pattern NAME =
            Pattern.compile("[\\p{L}\\p{N}]([\\p{L}\\p{M}\\p{N} .'_-]*[\\p{L}\\p{M}\\p{N}])?");

    /** The party that a user means by this name: the roles of which a study has one go by the role's name. */
    public static PartyId named(String name) {
        if (name.length() > PartyId.MAX_NAME_LENGTH || !NAME.matcher(name).matches()) {
            throw new BadInput("a name has up to " + PartyId.MAX_NAME_LENGTH
                    + " letters and digits, with spaces, dots, hyphens, underscores or apostrophes between them");
        }
        return Stream.of(PartyId.COORDINATOR, PartyId.HELPER, PartyId.ENCLAVE, PartyId.DEALER)
                .filter(only -> only.name().equalsIgnoreCase(name))
                .findAny()
                .orElseGet(() -> PartyId.site(name));
    }

    static PartyId name(Document document) {
        try {
            return named(document.text("name"));
        } catch (BadInput e) {
            throw document.damaged("name");
        }
    }

    /** Reads a request, which its maker's signature keeps from being renamed or mixed with another's keys. */
    static Applicant read(Path file) throws IOException {
        Document request = Document.read(file, KIND);
        Applicant applicant = of(request);
        if (!applicant.identity.verifies(applicant.digest(), request.bytes("signature"))) {
            throw new BadInput(file + " was altered after it was made: its signature does not hold");
        }
        return applicant;
    }

    byte[] request(Identity signer) {
        return Document.encode(writeTo(Document.create(KIND)).put("signature", signer.sign(digest())));
    }

    static Applicant of(Document fields) {
        return new Applicant(
                name(fields),
                fields.value("identity", PublicIdentity::decode),
                fields.value("tls_public", TlsKeys::publicKey));
    }

    ObjectNode writeTo(ObjectNode fields) {
        return fields.put("name", id.name()).put("identity", identity.encode()).put("tls_public", tls.getEncoded());
    }

    byte[] digest() {
        return Hash.of("enrolment")
                .add(id.name())
                .add(identity.encode())
                .add(tls.getEncoded())
                .done();
    }

    public Fingerprint fingerprint() {
        return Fingerprint.of(digest());
    }

    /** Whether the two could be taken for each other, by people or by TLS. */
    boolean clashesWith(Applicant other) {
        return id.name().equalsIgnoreCase(other.id.name()) || sharesKeyWith(other);
    }

    boolean sharesKeyWith(Applicant other) {
        return tls.equals(other.tls) || Arrays.equals(identity.encode(), other.identity.encode());
    }
}
