package org.veilsum.app.store;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.veilsum.protocol.PartyId;

/**
 * The sets of sites with which this site's data has been summed, in every run and study. Statistics and seeded updates
 * come out the same each time, so two sums over different sets give away the part of the sites that differ.
 */
public final class Releases {
    /** A set of sites, and the study in which the data was summed over it. */
    public record Release(SortedSet<PartyId> sites, String study) {}

    private final Database database;
    private final long run;
    private final DataFiles files;
    private final SortedSet<PartyId> roster;
    private final boolean waits;
    private final Set<SortedSet<PartyId>> recorded = new HashSet<>();

    /** A study that does not wait for absent sites was approved with the leak between its own sets. */
    public Releases(
            Database database, StoredJournal.Run run, DataFiles files, Collection<PartyId> roster, boolean waits) {
        this.database = database;
        this.run = run.id();
        this.files = files;
        this.roster = new TreeSet<>(roster);
        this.waits = waits;
    }

    /** The earlier releases from which a sum over these sites would leak; none if it may go ahead. */
    public List<Release> conflicts(SortedSet<PartyId> sites) {
        boolean asApproved = !waits || sites.equals(roster);
        if (asApproved && isAccepted()) {
            return List.of();
        }
        Set<Release> conflicts = new LinkedHashSet<>();
        for (long file : files.alike()) {
            List<Map.Entry<Long, Release>> earlier = database.query(
                    "SELECT run, sites, name FROM releases JOIN runs ON run = runs.id WHERE file = ? ORDER BY run, sites",
                    row -> Map.entry(row.getLong(1), new Release(Database.sites(row.getString(2)), row.getString(3))),
                    file);
            boolean known = earlier.stream()
                    .map(release -> release.getValue().sites())
                    .anyMatch(set -> set.equals(sites) || (asApproved && set.equals(roster)));
            if (!known) {
                earlier.stream()
                        .filter(release -> waits || release.getKey() != run)
                        .forEach(release -> conflicts.add(release.getValue()));
            }
        }
        return List.copyOf(conflicts);
    }

    /** Records the operator's consent to the conflicts of this run's roster. */
    public void accept() {
        database.update("INSERT OR IGNORE INTO accepted_leaks VALUES (?, ?)", run, Database.column(roster));
    }

    private boolean isAccepted() {
        return !database.query(
                        "SELECT run FROM accepted_leaks WHERE run = ? AND sites = ?",
                        row -> row.getLong(1),
                        run,
                        Database.column(roster))
                .isEmpty();
    }

    /** Records that the data goes into a sum over these sites, unless it conflicts; returns the conflicts. */
    public List<Release> record(SortedSet<PartyId> sites) {
        if (recorded.contains(sites)) {
            return List.of();
        }
        List<Release> conflicts = conflicts(sites);
        if (conflicts.isEmpty()) {
            database.transaction(() -> files.own()
                    .forEach(file -> database.update(
                            "INSERT OR IGNORE INTO releases VALUES (?, ?, ?)", file, run, Database.column(sites))));
            recorded.add(sites);
        }
        return conflicts;
    }
}
