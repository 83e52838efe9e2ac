package org.veilsum.app.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import org.veilsum.protocol.PartyId;

/**
 * The sets of sites with which this site's data has been summed, in every run and study. Statistics and seeded updates
 * come out the same each time, so two sums over different sets give away the part of the sites that differ.
 */
public record Releases(Database database, StoredJournal.Run run, DataFiles files) {
    /** A set of sites, and the study that began by summing the data over it. */
    public record Release(SortedSet<PartyId> sites, String study) {}

    /** Files that differ by fewer rows than this are not both summed unasked. */
    public static final int FEWEST_CHANGED_ROWS = 5;

    /** A study that summed nearly the same file, and the number of rows by which that one differs. */
    public record Change(int rows, String study) {}

    private record Summed(String study, int written, int parsed) {}

    /**
     * The earlier releases from which a sum over these sites would leak; none if it may go ahead. A set that only a
     * training round had excuses nothing, since no statistics were ever summed over it.
     */
    public List<Release> conflicts(SortedSet<PartyId> sites) {
        Set<Release> conflicts = new LinkedHashSet<>();
        for (long file : files.alike()) {
            List<Release> earlier = database.query(
                    "SELECT sites, name FROM releases JOIN runs ON run = runs.id WHERE file = ? AND statistics ORDER BY run, sites",
                    Releases::release,
                    file);
            if (earlier.stream().noneMatch(release -> release.sites().equals(sites))) {
                conflicts.addAll(earlier);
            }
        }
        conflicts.addAll(trainingConflicts(sites));
        return List.copyOf(conflicts);
    }

    /**
     * The other sets over which other runs trained: a rerun repeats their updates exactly. One is left out if a sum
     * over these sites has since gone ahead in spite of it, for then that leak was accepted.
     */
    public List<Release> trainingConflicts(SortedSet<PartyId> sites) {
        String column = Database.column(sites);
        return files.alike().stream()
                .flatMap(file -> database.query("""
                        SELECT sites, name FROM releases AS earlier JOIN runs ON run = runs.id
                        WHERE file = ? AND NOT statistics AND run <> ? AND sites <> ? AND NOT EXISTS (
                          SELECT 1 FROM releases AS later WHERE later.file = earlier.file AND later.sites = ?
                          AND later.run <> earlier.run AND later.id > earlier.id)
                        ORDER BY run, sites
                        """, Releases::release, file, run.id(), column, column).stream())
                .distinct()
                .toList();
    }

    private static Release release(ResultSet row) throws SQLException {
        return new Release(Database.sites(row.getString(1)), row.getString(2));
    }

    /** The files already summed that differ from one in use now by so few rows that subtraction would show them. */
    public List<Change> smallChanges() {
        Set<Change> changes = new LinkedHashSet<>();
        for (RowMarks now : unsummed()) {
            List<Summed> all = database.query(
                    "SELECT name, written, parsed FROM summed_rows JOIN runs ON run = runs.id ORDER BY run, digest",
                    row -> new Summed(
                            row.getString(1),
                            RowMarks.distance(now.written, Objects.requireNonNullElse(row.getBytes(2), new byte[0])),
                            RowMarks.distance(now.parsed, row.getBytes(3))));
            // Lines or values that were summed before were asked about then.
            boolean newLines = all.stream().allMatch(each -> each.written() > 0);
            boolean newValues = all.stream().allMatch(each -> each.parsed() > 0);
            for (Summed each : all) {
                int rows = Math.min(newLines ? each.written() : Integer.MAX_VALUE, each.parsed());
                if (newValues && each.written() > 0 && rows < FEWEST_CHANGED_ROWS) {
                    changes.add(new Change(rows, each.study()));
                }
            }
        }
        return List.copyOf(changes);
    }

    private List<RowMarks> unsummed() {
        return files.rows().stream()
                .filter(marks -> database.query(
                                "SELECT 1 FROM summed_rows WHERE digest = ?", _ -> true, (Object) marks.digest)
                        .isEmpty())
                .toList();
    }

    /** Records that the data goes into a sum over these sites, of its statistics or else of a training round. */
    public void record(SortedSet<PartyId> sites, boolean statistics) {
        database.transaction(() -> {
            for (long file : files.alike()) {
                database.update(
                        "INSERT OR IGNORE INTO releases (file, run, sites, statistics) VALUES (?, ?, ?, ?)",
                        file,
                        run.id(),
                        Database.column(sites),
                        statistics);
            }
            for (RowMarks marks : unsummed()) {
                database.update(
                        "INSERT OR IGNORE INTO summed_rows VALUES (?, ?, ?, ?)",
                        marks.digest,
                        run.id(),
                        marks.written,
                        marks.parsed);
            }
        });
    }
}
