package org.veilsum.app.external;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.veilsum.study.external.ExternalOutcome;
import org.veilsum.study.external.ExternalSettings;
import org.veilsum.study.file.Study;
import org.veilsum.study.results.Protection;

/** What is said of an external study, before a site approves it and after it has run. */
public final class ExternalTexts {
    public static final String READ = "Nothing, by Veilsum. The site's operator starts the site's own training code,"
            + " which reads what it likes; the study names no code. Veilsum cannot check what that code puts into the"
            + " model, or the number of rows that it reports.";

    private ExternalTexts() {}

    public static List<String> leaving(Study study) {
        return List.of(
                "Once, and readable as this site's own by whoever reads the sums: the names, shapes and types of the"
                        + " model's tensors, and the names of its test metrics.",
                "Once: the model that the site begins with.",
                "In each of " + new ExternalSettings(study).rounds() + " rounds: the site's model after local training,"
                        + " with its loss and number of rows. A value that only this site's rows change, such as a rare"
                        + " word's embedding, shows in the mean.",
                "Once: the final model's metrics on the site's test rows, and the number of those rows.",
                "No privacy noise is added. The sums and the model can reveal things about the pooled rows, as they"
                        + " would if the rows were in one place.");
    }

    public static String waiting(String site, Path folder) {
        return "Waiting for the trainer of " + site + " to connect to " + folder + ".";
    }

    public static void print(ExternalOutcome outcome, Protection protection, Path results, PrintWriter out) {
        Study study = outcome.study();
        int rounds = outcome.rounds().size();
        out.println("Trained " + study.name() + " (external, " + outcome.size() + " values, "
                + Study.word(study.training().algorithm()) + ") on " + outcome.trainingRows() + " rows under "
                + study.protocol().name() + ", " + protection.mode() + " mode, for " + rounds
                + (rounds == 1 ? " round." : " rounds."));
        protection.caveat().ifPresent(out::println);
        outcome.notes().forEach(out::println);
        if (!outcome.test().metrics().isEmpty()) {
            out.println("On " + outcome.test().rows() + " test rows at "
                    + outcome.testSites().size() + " sites:");
            outcome.test()
                    .metrics()
                    .forEach((name, value) -> out.println(String.format(Locale.ROOT, "  %s %.4g", name, value)));
        }
        out.println("The results are in " + results + ".");
    }
}
