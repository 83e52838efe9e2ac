package org.veilsum.app.enrol;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.veilsum.app.link.Address;
import org.veilsum.app.store.Document;
import org.veilsum.app.store.DurableFile;
import org.veilsum.app.store.Folder;
import org.veilsum.crypto.Hash;
import org.veilsum.learning.BadInput;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.PublicIdentity;
import org.veilsum.protocol.Quorum;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Everyone who may take part, their public keys, and where the coordinator is. It holds no secret. */
public record Roster(Address address, X509Certificate authority, SortedMap<PartyId, Member> members) {
    static final String FILE = "roster.json";
    private static final String KIND = "roster";

    /** A party, and the lead's certificate for its TLS key. */
    public record Member(Applicant party, X509Certificate certificate) {
        public Instant expiry() {
            return certificate.getNotAfter().toInstant();
        }
    }

    public Roster {
        if (address.port() == 0) {
            throw new BadInput("the sites need the coordinator's real port, not 0");
        }
        members = Collections.unmodifiableSortedMap(new TreeMap<>(members));
    }

    /** The roster that the party with this folder has pinned. */
    public static Roster in(Path folder) throws IOException {
        if (!Files.exists(folder.resolve(FILE))) {
            throw new BadInput(folder + " has no roster yet. Pin the lead's with 'veilsum enrol pin'.");
        }
        return read(folder.resolve(FILE));
    }

    public static Roster read(Path file) throws IOException {
        Document document = Document.read(file, KIND);
        X509Certificate authority = document.value("authority", TlsKeys::certificate);
        Roster roster = new Roster(Address.parse(document.text("address")), authority, new TreeMap<>());
        for (Document member : document.list("members")) {
            X509Certificate certificate = member.value("certificate", encoded -> {
                X509Certificate issued = TlsKeys.certificate(encoded);
                issued.verify(authority.getPublicKey());
                return issued;
            });
            Applicant party = new Applicant(
                    Applicant.name(member),
                    member.value("identity", PublicIdentity::decode),
                    certificate.getPublicKey());
            roster = roster.with(new Member(party, certificate));
        }
        if (!roster.members.containsKey(PartyId.COORDINATOR)) {
            throw document.damaged("members");
        }
        return roster;
    }

    void write(Folder folder) throws IOException {
        ObjectNode document =
                Document.create(KIND).put("address", address.toString()).put("authority", TlsKeys.encode(authority));
        ArrayNode list = document.putArray("members");
        members.forEach((id, member) -> list.addObject()
                .put("name", id.name())
                .put("identity", member.party().identity().encode())
                .put("certificate", TlsKeys.encode(member.certificate())));
        DurableFile.replace(folder.resolve(FILE), Document.encode(document));
    }

    Roster with(Member added) {
        for (Member member : members.values()) {
            if (member.party().clashesWith(added.party())) {
                throw new BadInput(added.party().id() + " has the name or a key of "
                        + member.party().id() + ", which is in the roster already");
            }
        }
        SortedMap<PartyId, Member> more = new TreeMap<>(members);
        more.put(added.party().id(), added);
        Roster roster = new Roster(address, authority, more);
        if (roster.sites().size() > Quorum.MAX_SITES) {
            throw new BadInput("a roster has at most " + Quorum.MAX_SITES + " sites");
        }
        return roster;
    }

    Roster without(PartyId party) {
        SortedMap<PartyId, Member> fewer = new TreeMap<>(members);
        fewer.remove(party);
        return new Roster(address, authority, fewer);
    }

    public List<PartyId> sites() {
        return members.keySet().stream().filter(PartyId::isSite).toList();
    }

    public Member member(PartyId party) {
        Member member = members.get(party);
        if (member == null) {
            throw new BadInput("the roster has no " + party + "; it lists " + PartyId.names(members.keySet()));
        }
        return member;
    }

    /** Whether this party is listed, with exactly these keys. */
    public boolean lists(Applicant party) {
        Member member = members.get(party.id());
        return member != null && member.party().fingerprint().equals(party.fingerprint());
    }

    /** It covers the address and every name and key, but no dates, so renewing certificates leaves it as it is. */
    public Fingerprint fingerprint() {
        Hash hash = Hash.of(KIND).add(address.toString()).add(TlsKeys.encode(authority));
        members.values().forEach(member -> hash.add(member.party().digest()));
        return Fingerprint.of(hash.done());
    }

    void describe(PrintWriter out) {
        out.println("Coordinator at " + address);
        int width = members.keySet().stream()
                .mapToInt(id -> id.name().length())
                .max()
                .orElse(1);
        members.forEach((id, member) -> out.printf(
                "  %-" + width + "s  keys %s  certified until %s%n",
                id,
                member.party().fingerprint(),
                LocalDate.ofInstant(member.expiry(), ZoneOffset.UTC)));
        out.println("Roster fingerprint: " + fingerprint());
    }
}
