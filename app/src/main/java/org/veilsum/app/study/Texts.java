package org.veilsum.app.study;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;
import java.util.TreeMap;
import org.veilsum.app.Protocols;
import org.veilsum.learning.metrics.Scores;
import org.veilsum.protocol.Quorum;
import org.veilsum.study.SiteData;
import org.veilsum.study.Solo;
import org.veilsum.study.file.Study;
import org.veilsum.study.report.Rises;
import org.veilsum.study.results.Outcome;
import org.veilsum.study.results.Protection;
import org.veilsum.study.results.Round;

/** How a study's terms and results read in a terminal. */
public final class Texts {
    private Texts() {}

    static String terms(Protocols.Choice protocol, Quorum quorum) {
        return quorum.sites() + " sites under " + protocol.protocol() + ": threshold " + quorum.threshold()
                + ", at least " + quorum.contributors() + " sites in every sum.";
    }

    /** What was trained and how, the notes, and any coefficients that have intervals. */
    public static void training(Outcome outcome, Protection protection, PrintWriter out) {
        Study study = outcome.design().study();
        int rounds = outcome.fit().rounds().size();
        out.println("Trained " + study.name() + " (" + Study.word(study.model().type()) + ", "
                + Study.word(study.training().algorithm()) + ") on " + outcome.trainingRows() + " rows under "
                + study.protocol().name() + ", " + protection.mode() + " mode. "
                + (outcome.fit().settled() ? "The loss settled after " : "Stopped at the limit of ") + rounds
                + (rounds == 1 ? " round." : " rounds."));
        protection.caveat().ifPresent(out::println);
        absences(outcome, out);
        if (outcome.leftOut() > 0) {
            out.println("Rows left out for having no label: " + outcome.leftOut() + ".");
        }
        outcome.privacy()
                .ifPresent(spending -> out.println(String.format(
                        Locale.ROOT,
                        "Differential privacy (%s mode): spent epsilon %.4g of %.4g, at delta %.3g.",
                        Study.word(spending.budget().mode()),
                        spending.epsilon(),
                        spending.budget().epsilon(),
                        spending.budget().delta())));
        outcome.notes().forEach(out::println);
        outcome.fit()
                .coefficients()
                .ifPresent(coefficients -> CoefficientTable.print(coefficients, Rises.of(outcome), out));
    }

    /** The row count is from before training, and the scores are from those who stayed, so a lost site is named. */
    private static void absences(Outcome outcome, PrintWriter out) {
        List<Round> rounds = outcome.fit().rounds();
        Map<String, Integer> attended = new TreeMap<>();
        rounds.forEach(round -> round.sites().forEach(site -> attended.merge(site, 1, Integer::sum)));
        attended.forEach((site, count) -> {
            if (count < rounds.size()) {
                out.println("Site " + site + " was in " + count + " of the " + rounds.size() + " rounds"
                        + (outcome.testSites().contains(site) ? "." : ", and its test rows are not scored."));
            }
        });
    }

    /** Prints and returns how the study's model and this site's own score on its test rows. Nothing is sent. */
    public static SequencedMap<String, Scores> comparison(Outcome outcome, SiteData data, PrintWriter out) {
        SequencedMap<String, Scores> lines = compare("this site", outcome, data);
        if (!lines.isEmpty()) {
            scores("Seen only here", lines, out);
        }
        return lines;
    }

    static SequencedMap<String, Scores> compare(String site, Outcome outcome, SiteData data) {
        SequencedMap<String, Scores> lines = new LinkedHashMap<>();
        outcome.ownTest().filter(scores -> scores.rows() > 0).ifPresent(scores -> {
            lines.put(site, scores);
            Solo.ownModel(outcome.design().study(), data).ifPresent(own -> lines.put(site + ", trained alone", own));
        });
        return lines;
    }

    /** A table with a line for each of some scores of the same kind. */
    public static void scores(String title, SequencedMap<String, Scores> lines, PrintWriter out) {
        if (lines.values().stream().allMatch(scores -> scores.rows() == 0)) {
            out.println();
            out.println("There are no test rows, so the model is not scored.");
            return;
        }
        boolean intervals = lines.values().stream()
                .flatMap(scores -> scores.all().stream())
                .anyMatch(score -> score.interval().isPresent());
        List<String> heads = new ArrayList<>(List.of(title, "test rows"));
        lines.firstEntry().getValue().all().forEach(score -> heads.add(score.name()));
        if (intervals) {
            heads.add("95% interval");
        }
        List<List<String>> table = new ArrayList<>(List.of(heads));
        lines.forEach((name, scores) -> {
            List<String> cells = new ArrayList<>(List.of(name, String.valueOf(scores.rows())));
            scores.all().forEach(score -> cells.add(score.text()));
            scores.all().getLast().interval().map(CoefficientTable::interval).ifPresent(cells::add);
            table.add(cells);
        });
        table(table, out);
        out.println();
    }

    /** Names on the left and the other cells aligned right, after an empty line. The first line is the longest. */
    static void table(List<List<String>> lines, PrintWriter out) {
        int[] widths = new int[lines.getFirst().size()];
        for (List<String> line : lines) {
            for (int i = 0; i < line.size(); i++) {
                widths[i] = Math.max(widths[i], line.get(i).length());
            }
        }
        out.println();
        for (List<String> line : lines) {
            out.print(line.getFirst() + " ".repeat(widths[0] - line.getFirst().length()));
            for (int i = 1; i < line.size(); i++) {
                out.print(" ".repeat(3 + widths[i] - line.get(i).length()) + line.get(i));
            }
            out.println();
        }
    }
}
