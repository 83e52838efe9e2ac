package org.veilsum.study.file;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.SortedMap;
import org.veilsum.learning.image.ImageShape;
import org.veilsum.learning.table.Column;

/**
 * A checked study file with its defaults filled in. An empty optional is a choice left to the trainer or the protocol.
 * {@link StudyFile} reads and writes it.
 *
 * @param label categorical unless the task is regression; the last category of a binary label or event is positive
 * @param time the column of follow-up times, present exactly when the task is survival
 * @param features the predictors in the file's order, without label, time and group; an image study's pixels
 * @param minSites the fewest sites that the study runs with
 * @param publicData the path of the coordinator's public data set, as written
 */
public record Study(
        String name,
        Task task,
        Column label,
        Optional<String> time,
        List<Column> features,
        Optional<ImageShape> image,
        Model model,
        Training training,
        Protocol protocol,
        Split split,
        Optional<Privacy> privacy,
        int minSites,
        Optional<String> publicData,
        Optional<Ledger> ledger) {

    /** The label's categories in order; none for regression. */
    public List<String> classes() {
        return label instanceof Column.Categorical categorical ? categorical.categories() : List.of();
    }

    /** Whether the sites' own code trains the model. */
    public boolean isExternal() {
        return model.type() == ModelType.EXTERNAL;
    }

    /** False only for an external study that leaves them out. Its task and label then mean nothing. */
    public boolean hasColumns() {
        return !features.isEmpty();
    }

    /** How the study file spells one of the choices below. */
    public static String word(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT);
    }

    public enum Task {
        BINARY,
        MULTICLASS,
        REGRESSION,
        SURVIVAL
    }

    /** The model to fit. {@code hidden} has the widths of an mlp's hidden layers and is empty for other types. */
    public record Model(ModelType type, List<Integer> hidden) {}

    public enum ModelType {
        LINEAR,
        MLP,
        CNN,
        EXTERNAL
    }

    /**
     * How the model is trained.
     *
     * @param rounds an upper bound
     * @param proximal FedProx's pull towards the global model
     * @param seed for initial weights, batch order and the test split; never for keys or privacy noise
     * @param share the fraction of the parameters that a site contributes in a round; 1 turns selective sharing off
     * @param minContributors how many sites must contribute to a parameter before it is opened
     */
    public record Training(
            Algorithm algorithm,
            OptionalInt rounds,
            OptionalInt localEpochs,
            OptionalDouble learningRate,
            OptionalInt batchSize,
            OptionalDouble proximal,
            OptionalDouble serverLearningRate,
            double l2,
            long seed,
            double share,
            Selection selection,
            OptionalInt minContributors,
            Weights weights) {}

    public enum Algorithm {
        FEDAVG,
        FEDSGD,
        FEDPROX,
        FEDADAM,
        FEDYOGI,
        SCAFFOLD,
        NEWTON
    }

    /** Which parameters a site contributes under selective sharing. */
    public enum Selection {
        RANDOM,
        LARGEST
    }

    /** What a site's update is weighted by. */
    public enum Weights {
        ROWS,
        ACCURACY
    }

    /**
     * The secure sum. Name and variant are plain words, which whoever knows the protocols checks.
     *
     * @param mode {@code auto}, {@code direct} or {@code hybrid}
     */
    public record Protocol(
            String name, String mode, Optional<String> variant, OptionalInt threshold, Dropouts dropouts) {}

    /** What happens when a site is missing before it has uploaded. */
    public enum Dropouts {
        WAIT,
        CONTINUE
    }

    /**
     * How a site with no test file holds rows out.
     *
     * @param group a column whose equal values stay on one side; it is never a predictor
     */
    public record Split(double test, Optional<String> group) {}

    /** The differential-privacy budget. {@code clip} is the public bound on a gradient's or an update's norm. */
    public record Privacy(double epsilon, double delta, PrivacyMode mode, OptionalDouble clip) {}

    /**
     * The study's contract on Ethereum. Accounts are addresses in lower case; a run in one process makes its own.
     *
     * @param url the node that this party asks. Each may have its own, so it is not in the canonical form.
     * @param bond in ether
     */
    public record Ledger(
            Optional<String> url,
            int confirmations,
            double bond,
            int windowMinutes,
            Optional<String> coordinator,
            SortedMap<String, String> sites) {}

    public enum PrivacyMode {
        RECORD,
        LOCAL
    }
}
