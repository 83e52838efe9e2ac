package org.veilsum.app.roles;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.veilsum.app.audit.AuditLog;
import org.veilsum.app.enrol.Fingerprint;
import org.veilsum.app.store.Releases;
import org.veilsum.crypto.Hash;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;

/** Keeps a site's data from going into sums over two sets of sites, unless its operator has accepted that very leak. */
record OneSetRule(PartyId self, Agreement agreement, Releases releases) {
    /** Refuses before the site connects, so that the others are not held up half-way. */
    void checkRoster(Optional<String> accepted, AuditLog audit) throws Abort {
        SortedSet<PartyId> roster = new TreeSet<>(agreement.terms().sites());
        List<Releases.Release> conflicts = releases.conflicts(roster);
        if (conflicts.isEmpty()) {
            return;
        }
        // The code names this leak alone, so that one left in a service file accepts no later one.
        Hash hash = Hash.of("leak").add(agreement.terms().digest());
        conflicts.forEach(release -> hash.add(PartyId.names(release.sites())));
        Fingerprint code = Fingerprint.of(hash.done());
        if (accepted.map(Fingerprint::parse).filter(code::equals).isEmpty()) {
            throw new Abort(
                    Abort.Reason.REFUSED,
                    leak(conflicts, roster)
                            + " If the sites concerned agree to that, run this again with --accept-leak " + code);
        }
        audit.add("leak accepted", AuditLog.details().put("detail", leak(conflicts, roster)));
        releases.accept();
    }

    /** Records the set of a sum that holds this site's data, or refuses it. */
    void admit(SortedSet<PartyId> contributors) throws Abort {
        if (contributors.contains(self)) {
            List<Releases.Release> conflicts = releases.record(contributors);
            if (!conflicts.isEmpty()) {
                throw new Abort(Abort.Reason.REFUSED, leak(conflicts, contributors));
            }
        }
    }

    private static String leak(List<Releases.Release> conflicts, SortedSet<PartyId> now) {
        Set<PartyId> exposed = new TreeSet<>();
        for (Releases.Release release : conflicts) {
            Stream.concat(now.stream(), release.sites().stream())
                    .filter(site -> now.contains(site) != release.sites().contains(site))
                    .forEach(exposed::add);
        }
        return "this data has been summed over "
                + conflicts.stream()
                        .map(release -> PartyId.names(release.sites()) + " (in " + release.study() + ")")
                        .collect(Collectors.joining(" and over "))
                + ", and would now be summed over " + PartyId.names(now) + ". Whoever reads both can subtract one from"
                + " the other, and so learn the row count, column statistics and updates of " + PartyId.names(exposed)
                + ".";
    }
}
