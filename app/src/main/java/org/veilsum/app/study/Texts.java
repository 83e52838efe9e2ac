package org.veilsum.app.study;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SequencedMap;
import org.veilsum.app.Protocols;
import org.veilsum.learning.metrics.Scores;
import org.veilsum.protocol.Quorum;
import org.veilsum.study.file.Study;
import org.veilsum.study.results.Outcome;
import org.veilsum.study.results.Protection;

/** How a study's terms and results read in a terminal. */
public final class Texts {
    private Texts() {}

    static String terms(Protocols.Choice protocol, Quorum quorum) {
        return quorum.sites() + " sites under " + protocol.protocol() + ": threshold " + quorum.threshold()
                + ", at least " + quorum.contributors() + " sites in every sum.";
    }

    /** What was trained and how, and the notes. */
    public static void training(Outcome outcome, Protection protection, PrintWriter out) {
        Study study = outcome.design().study();
        int rounds = outcome.fit().rounds().size();
        out.println("Trained " + study.name() + " (" + Study.word(study.model().type()) + ", "
                + Study.word(study.training().algorithm()) + ") on " + outcome.trainingRows() + " rows under "
                + study.protocol().name() + ", " + protection.mode() + " mode. "
                + (outcome.fit().settled() ? "The loss settled after " : "Stopped at the limit of ") + rounds
                + (rounds == 1 ? " round." : " rounds."));
        protection.caveat().ifPresent(out::println);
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
    }

    /** A table with a line for each of some scores of the same kind. */
    public static void scores(String title, SequencedMap<String, Scores> lines, PrintWriter out) {
        int width = lines.keySet().stream().mapToInt(String::length).reduce(title.length(), Math::max);
        List<String> heads = new ArrayList<>(List.of("test rows"));
        lines.firstEntry().getValue().all().forEach(score -> heads.add(score.name()));
        out.println();
        line(title, width, heads, out);
        lines.forEach((name, scores) -> {
            List<String> cells = new ArrayList<>(List.of(String.valueOf(scores.rows())));
            scores.all().forEach(score -> cells.add(score.text()));
            line(name, width, cells, out);
        });
        out.println();
    }

    private static void line(String name, int width, List<String> cells, PrintWriter out) {
        out.print(name + " ".repeat(width - name.length()));
        cells.forEach(cell -> out.print(" ".repeat(Math.max(1, 11 - cell.length())) + cell));
        out.println();
    }
}
