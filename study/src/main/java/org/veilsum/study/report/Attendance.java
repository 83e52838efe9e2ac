package org.veilsum.study.report;

import static org.veilsum.study.report.page.Cell.number;
import static org.veilsum.study.report.page.Cell.text;
import static org.veilsum.study.report.page.Numbers.count;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.veilsum.study.report.page.Axis;
import org.veilsum.study.report.page.Block;
import org.veilsum.study.report.page.Cell;
import org.veilsum.study.results.Outcome;
import org.veilsum.study.results.Round;

/** Which sites were in which rounds. */
public final class Attendance {
    private static final int MOST_RUNS_LISTED = 4;

    private Attendance() {}

    /** How many sites were in any round. */
    static long contributors(Outcome outcome) {
        return bySite(outcome.fit().rounds(), List.of()).size();
    }

    static List<Block> blocks(Outcome outcome, List<String> roster) {
        List<String> untested = roster.stream()
                .filter(site -> !outcome.testSites().contains(site))
                .toList();
        Block table = table(outcome.fit().rounds(), roster);
        return untested.isEmpty()
                ? List.of(table)
                : List.of(table, new Block.Footnote("Not in the test scores: " + String.join(", ", untested) + "."));
    }

    /** A line for each site that is on the roster or in one of the rounds, of which there must be some. */
    public static Block table(List<Round> rounds, Collection<String> roster) {
        Axis axis =
                Axis.counting("", rounds.getFirst().number(), rounds.getLast().number());
        List<Cell.Mark> ticks = axis.ticks().stream()
                .<Cell.Mark>map(tick -> new Cell.Label(axis.share(tick), count(Math.round(tick))))
                .toList();
        List<Block.Row> rows = new ArrayList<>();
        bySite(rounds, roster).forEach((site, present) -> rows.add(row(site, present, axis)));
        return new Block.Table(
                List.of(text("Site"), text("Rounds"), Cell.drawing(ticks).styled("broad"), number("In all")), rows);
    }

    private static SortedMap<String, BitSet> bySite(List<Round> rounds, Collection<String> roster) {
        SortedMap<String, BitSet> sites = new TreeMap<>();
        roster.forEach(site -> sites.put(site, new BitSet()));
        for (Round round : rounds) {
            round.sites()
                    .forEach(site ->
                            sites.computeIfAbsent(site, _ -> new BitSet()).set(round.number()));
        }
        return sites;
    }

    private static Block.Row row(String site, BitSet present, Axis axis) {
        List<Cell.Mark> bars = new ArrayList<>(List.of(new Cell.Stretch(0, 1, "track")));
        List<String> runs = new ArrayList<>();
        int first = present.nextSetBit(0);
        while (first >= 0) {
            int last = present.nextClearBit(first) - 1;
            bars.add(new Cell.Stretch(axis.share(first - 0.5), axis.share(last + 0.5), "bar"));
            runs.add(first == last ? count(first) : count(first) + "–" + count(last));
            first = present.nextSetBit(last + 1);
        }
        String listed = runs.size() > MOST_RUNS_LISTED ? count(runs.size()) + " stretches" : String.join("; ", runs);
        return new Block.Row(
                text(site),
                runs.isEmpty() ? text("none").styled("absent") : text(listed),
                Cell.drawing(bars),
                number(count(present.cardinality())));
    }
}
