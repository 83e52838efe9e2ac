package org.veilsum.app.enrol;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.veilsum.app.link.Address;
import org.veilsum.app.store.Folder;
import org.veilsum.learning.BadInput;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;

/** The lead's changes to the roster. Each is logged, and leaves every other party's keys and certificate alone. */
final class Lead {
    private Lead() {}

    @FunctionalInterface
    private interface Change {
        Roster apply(Roster roster, Authority authority) throws IOException;
    }

    static Roster begin(Path path, Address address) throws IOException, Abort {
        try (Folder folder = Folder.create(path)) {
            if (Files.exists(folder.resolve(Roster.FILE))) {
                throw new BadInput(path + " has a roster already. To move the coordinator, run 'veilsum enrol renew"
                        + " --address HOST:PORT'.");
            }
            Keys keys = Keys.obtain(folder.resolve(Keys.FILE), PartyId.COORDINATOR);
            Authority authority = Authority.create(folder);
            Roster roster = new Roster(address, authority.certifySelf(), new TreeMap<>());
            return Enrolment.adopt(folder, roster.with(authority.certify(keys.applicant(), address)), "roster begun");
        }
    }

    static Roster sign(Path path, List<Path> requests, boolean replace, Consumer<String> warnings)
            throws IOException, Abort {
        return change(path, "requests signed", (before, authority) -> {
            Roster roster = before;
            Set<PartyId> signed = new HashSet<>();
            Retired retired = Retired.in(path);
            for (Path request : requests) {
                Applicant party = Applicant.read(request);
                if (retired.hasKeyOf(party) && !roster.lists(party)) {
                    warnings.accept("Passed over " + request + ": these keys of " + party.id()
                            + " were revoked or replaced." + " New ones come from 'veilsum enrol request --renew'.");
                    continue;
                }
                boolean repeated = !signed.add(party.id());
                if (roster.lists(party)) {
                    continue;
                }
                if (repeated) {
                    throw new BadInput("two requests with different keys both claim to be " + party.id());
                }
                if (roster.members().containsKey(party.id()) && !replace) {
                    throw new BadInput(request + " claims to be " + party.id() + ", which is enrolled with other keys."
                            + " If " + party.id() + " confirms by phone that its new keys are " + party.fingerprint()
                            + ", add --replace.");
                }
                roster = roster.without(party.id()).with(authority.certify(party, roster.address()));
            }
            if (signed.isEmpty()) {
                throw new BadInput(
                        "nothing was signed, since keys that were revoked or replaced are never certified again");
            }
            return roster;
        });
    }

    static Roster renew(Path path, Optional<Address> moved) throws IOException, Abort {
        return change(path, "certificates renewed", (before, authority) -> {
            Roster roster = new Roster(moved.orElse(before.address()), before.authority(), new TreeMap<>());
            for (Roster.Member member : before.members().values()) {
                roster = roster.with(authority.certify(member.party(), roster.address()));
            }
            return roster;
        });
    }

    static Roster revoke(Path path, PartyId party) throws IOException, Abort {
        if (party.equals(PartyId.COORDINATOR)) {
            throw new BadInput(
                    "a roster needs its coordinator. To change its keys, run 'veilsum enrol request --renew'.");
        }
        return change(
                path,
                "party revoked",
                (roster, _) -> roster.without(roster.member(party).party().id()));
    }

    private static Roster change(Path path, String event, Change change) throws IOException, Abort {
        Authority authority = Authority.in(path);
        try (Folder folder = Folder.hold(path)) {
            Roster before = Roster.in(path);
            Roster after = change.apply(before, authority);
            // First, so that a kill cannot leave keys off the roster and forgotten.
            Retired.note(path, before, after);
            return Enrolment.adopt(folder, after, event);
        }
    }
}
