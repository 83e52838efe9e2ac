package org.veilsum.study.report;

import static org.veilsum.study.report.page.Numbers.count;

import java.util.List;
import java.util.stream.Collectors;
import org.veilsum.study.file.Study;
import org.veilsum.study.report.page.Block;
import org.veilsum.study.report.page.Numbers;
import org.veilsum.study.results.Outcome;
import org.veilsum.study.results.Protection;

/** A paragraph for a paper's methods, which says only what this run did. */
record Methods(Outcome outcome, Protection protection) {
    static String model(Study study) {
        return switch (study.model().type()) {
            case LINEAR ->
                switch (study.task()) {
                    case BINARY -> "logistic regression";
                    case MULTICLASS -> "multinomial logistic regression";
                    case REGRESSION -> "linear regression";
                    case SURVIVAL -> "Cox proportional-hazards model";
                };
            case MLP -> "multilayer perceptron";
            case CNN -> "convolutional network";
            case EXTERNAL -> "user-supplied model";
        };
    }

    static String capital(String words) {
        return Character.toUpperCase(words.charAt(0)) + words.substring(1);
    }

    List<Block> blocks() {
        return List.of(new Block.Paragraph(data() + fitting() + intervals() + testing() + privacy()));
    }

    private String data() {
        String text = "The analysis was federated over " + count(Attendance.contributors(outcome), "site")
                + " with Veilsum, which combines the sites’ data only through sums (protocol "
                + study().protocol().name() + ", " + protection.mode() + " mode). "
                + protection.caveat().map(caveat -> caveat + " ").orElse("");
        if (outcome.leftOut() > 0) {
            text += "Rows with no outcome (" + count(outcome.leftOut()) + ") were left out. ";
        }
        return study().image().isPresent()
                ? text + "Images were " + study().image().get() + " pixels (width, height, channels). "
                : text + "Numeric columns were standardised, categories were coded as indicators, and a missing value"
                        + " was replaced by its column’s pooled mean. ";
    }

    private String fitting() {
        Study.Training keys = study().training();
        List<Integer> hidden = study().model().hidden();
        String layers = hidden.isEmpty()
                ? ""
                : hidden.stream()
                        .map(String::valueOf)
                        .collect(Collectors.joining(", ", " (hidden ReLU layers: ", " units)"));
        String strata =
                study().task() == Study.Task.SURVIVAL ? ", stratified by site with Efron’s method for ties," : "";
        return "A " + model(study()) + layers + strata + " was fitted to " + Overview.about(outcome)
                + count(outcome.trainingRows(), "row") + " by " + algorithm() + ", in "
                + count(outcome.fit().rounds().size(), "round")
                + (keys.l2() > 0 ? ", with an L2 penalty of " + Numbers.brief(keys.l2()) : "") + ". "
                + (keys.share() < 1
                        ? "Each site shared " + Numbers.percent(keys.share()) + " of the parameters a round. "
                        : "")
                + (keys.weights() == Study.Weights.ACCURACY
                        ? "Sites were weighted by their scores on public data. "
                        : "");
    }

    private String algorithm() {
        if (study().privacy()
                .filter(keys -> keys.mode() == Study.PrivacyMode.RECORD)
                .isPresent()) {
            return "descent along summed gradients, clipped row by row and noised";
        }
        return switch (study().training().algorithm()) {
            case NEWTON ->
                hasIntervals()
                        ? "Newton’s method on summed gradients and Hessians, which gives the estimates that pooling the"
                                + " rows would"
                        : "optimising the likelihood summed over sites";
            case FEDAVG -> "federated averaging (FedAvg)";
            case FEDSGD -> "federated gradient descent (FedSGD)";
            case FEDPROX -> "FedProx";
            case FEDADAM -> "FedAdam";
            case FEDYOGI -> "FedYogi";
            case SCAFFOLD -> "SCAFFOLD";
        };
    }

    private boolean hasIntervals() {
        return outcome.fit()
                .coefficients()
                .filter(CoefficientTable::hasIntervals)
                .isPresent();
    }

    private String intervals() {
        if (outcome.fit().coefficients().isEmpty()) {
            return "";
        }
        if (!hasIntervals()) {
            return "The fit gave no standard errors or intervals; the notes say why. ";
        }
        return "Standard errors are from the inverse of the observed information, with 95% intervals and two-sided"
                + " p-values from the " + (study().task() == Study.Task.REGRESSION ? "t" : "normal")
                + " distribution. ";
    }

    private String testing() {
        if (outcome.test().rows() <= 0) {
            return "No rows were kept back for testing.";
        }
        return "The final model was scored once, on " + Overview.about(outcome)
                + count(outcome.test().rows(), "test row")
                + " at " + count(outcome.testSites().size(), "site")
                + switch (study().task()) {
                    case BINARY -> "; the AUC is from a pooled histogram of the scores.";
                    case SURVIVAL -> "; Harrell’s C compares rows within a site.";
                    case MULTICLASS, REGRESSION -> ".";
                };
    }

    private String privacy() {
        return outcome.privacy()
                .map(spending -> " The results as a whole are (" + Numbers.roundedUp(spending.epsilon()) + ", "
                        + Numbers.brief(spending.budget().delta()) + ")-differentially private, in "
                        + Study.word(spending.budget().mode())
                        + " mode, through discrete Gaussian noise added at the sites.")
                .orElse("");
    }

    private Study study() {
        return outcome.design().study();
    }
}
