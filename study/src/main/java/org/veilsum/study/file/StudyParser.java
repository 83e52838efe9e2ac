package org.veilsum.study.file;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.veilsum.learning.image.ImageShape;
import org.veilsum.learning.table.Column;
import org.veilsum.learning.table.Spelling;
import org.veilsum.study.file.Study.Algorithm;
import org.veilsum.study.file.Study.Dropouts;
import org.veilsum.study.file.Study.ModelType;
import org.veilsum.study.file.Study.PrivacyMode;
import org.veilsum.study.file.Study.Selection;
import org.veilsum.study.file.Study.Task;
import org.veilsum.study.file.Study.Weights;

/** Turns the keys of a study file into a {@link Study}: the defaults, the ranges and the keys that contradict. */
final class StudyParser {
    private static final int MAX_SITES = 100_000;
    private static final int MAX_STEPS = 1_000_000;
    private static final int MAX_LAYERS = 16;
    private static final int MAX_WIDTH = 8192;

    private StudyParser() {}

    static Study parse(Node.Keys root) {
        checkVersion(root);
        Section top = new Section("", root);
        boolean described = describesData(top);
        Task task =
                described ? top.choice("task", Task.values()).orElseThrow(() -> top.missing("task")) : Task.REGRESSION;
        Dictionary columns = new Dictionary(
                described
                        ? top.node("columns").orElseThrow(() -> top.missing("columns"))
                        : new Node.Keys(root.place(), Map.of()));
        Column label = described ? label(top, task, columns) : new Column.Numeric("");
        Optional<String> time = time(top, task, label, columns);
        Study.Split split = split(top.section("split"), label, time, columns);
        Optional<ImageShape> image = image(top.section("image"));
        List<Column> features = described ? features(top, columns.rest(), image) : List.of();
        Study.Model model = model(top.section("model"), image.isPresent());
        Optional<Study.Privacy> privacy = privacy(top.section("privacy"));
        Section trainingKeys = top.section("training");
        Study.Training training = training(trainingKeys, model.type(), privacy);
        Optional<String> publicData = top.text("public_data");
        if (training.weights() == Weights.ACCURACY && publicData.isEmpty()) {
            throw trainingKeys.mistake(
                    "weights", "is accuracy, which needs public_data to score each site's model on.");
        }
        if (training.weights() == Weights.ACCURACY && (task == Task.REGRESSION || task == Task.SURVIVAL)) {
            throw trainingKeys.mistake("weights", "is accuracy, which a " + Study.word(task) + " task does not have.");
        }
        return new Study(
                top.text("name").orElse("study"),
                task,
                label,
                time,
                features,
                image,
                model,
                training,
                protocol(top.section("protocol"), privacy.isPresent()),
                split,
                privacy,
                top.count("min_sites", 2, MAX_SITES).orElse(3),
                publicData,
                LedgerKeys.parse(top.section("ledger")));
    }

    /** An external study need not, since its sites read their own data. One that begins to must do so in full. */
    private static boolean describesData(Section top) {
        return Stream.of("task", "label", "time", "columns", "image").anyMatch(top::has)
                || top.section("model").choice("type", ModelType.values()).orElse(ModelType.LINEAR)
                        != ModelType.EXTERNAL;
    }

    /** Comes before the keys are looked at, since a later version would have keys that this one does not know. */
    private static void checkVersion(Node.Keys root) {
        Node version = root.entries().get("version");
        if (version != null && !Section.text(version, "version").equals(String.valueOf(StudyFile.VERSION))) {
            throw version.mistake("this Veilsum reads version " + StudyFile.VERSION + " of the study file, not "
                    + Spelling.quote(Section.text(version, "version")) + ". A later version needs a newer Veilsum.");
        }
    }

    private static Column label(Section top, Task task, Dictionary columns) {
        String name = top.text("label").orElseThrow(() -> top.missing("label"));
        Column label = columns.take(name)
                .orElseThrow(() -> top.mistake(
                        "label",
                        Spelling.quote(name) + " is not listed in columns."
                                + Spelling.suggestion(
                                        name,
                                        columns.rest().stream()
                                                .map(Column::name)
                                                .toList())));
        int classes =
                label instanceof Column.Categorical listed ? listed.categories().size() : 0;
        String need = switch (task) {
            case REGRESSION -> classes == 0 ? "" : "'number'";
            case MULTICLASS -> classes >= 2 ? "" : "a list of two or more classes";
            case BINARY, SURVIVAL ->
                classes == 2 ? "" : "a list of two categories with the positive one last, such as [0, 1]";
        };
        if (!need.isEmpty()) {
            throw top.mistake(
                    "task",
                    "is " + Study.word(task) + ", so in columns the label " + Spelling.quote(name) + " must be " + need
                            + ".");
        }
        return label;
    }

    private static Optional<String> time(Section top, Task task, Column label, Dictionary columns) {
        Optional<String> time = top.text("time");
        if (time.isPresent() != (task == Task.SURVIVAL)) {
            throw top.mistake(
                    "time",
                    time.isPresent()
                            ? "is for task survival only, and the task is " + Study.word(task) + "."
                            : "is required for task survival: name the column of follow-up times.");
        }
        return time.map(name -> {
            if (same(name, label.name())) {
                throw top.mistake("time", "and label name the same column; the label is the event column.");
            }
            Column column = columns.take(name).orElse(new Column.Numeric(name));
            if (column instanceof Column.Categorical) {
                throw top.mistake("time", Spelling.quote(name) + " must be 'number' in columns.");
            }
            return column.name();
        });
    }

    private static Study.Split split(Section split, Column label, Optional<String> time, Dictionary columns) {
        Optional<String> group = split.text("group").map(name -> {
            if (same(name, label.name()) || same(name, time.orElse(""))) {
                throw split.mistake("group", "must name a column such as a patient number, not the outcome.");
            }
            return columns.take(name).map(Column::name).orElse(name);
        });
        return new Study.Split(
                split.number("test", share -> share >= 0 && share < 1, "from 0 up to, but not including, 1")
                        .orElse(0.2),
                group);
    }

    private static boolean same(String name, String other) {
        return Spelling.foldName(name).equals(Spelling.foldName(other));
    }

    private static Optional<ImageShape> image(Section image) {
        if (image.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new ImageShape(
                image.count("width", 1, ImageShape.MAX_SIDE).orElseThrow(() -> image.missing("width")),
                image.count("height", 1, ImageShape.MAX_SIDE).orElseThrow(() -> image.missing("height")),
                image.word("channels", List.of("1", "3")).map(Integer::parseInt).orElse(1)));
    }

    private static List<Column> features(Section top, List<Column> listed, Optional<ImageShape> image) {
        if (image.isEmpty()) {
            if (listed.isEmpty()) {
                throw top.mistake("columns", "lists nothing to predict the label from.");
            }
            return listed;
        }
        if (listed.isEmpty()) {
            return List.copyOf(image.get().columns());
        }
        if (listed.size() != image.get().size() || !listed.stream().allMatch(Column.Numeric.class::isInstance)) {
            throw top.mistake(
                    "image",
                    "has " + image.get().size() + " pixel values, so beside the label, columns must list"
                            + " that many numbers or nothing; it lists " + listed.size() + " columns.");
        }
        return listed;
    }

    private static Study.Model model(Section model, boolean images) {
        ModelType type = model.choice("type", ModelType.values()).orElse(ModelType.LINEAR);
        List<Integer> hidden = model.counts("hidden", 1, MAX_WIDTH).orElse(List.of(128));
        if (type == ModelType.MLP && (hidden.isEmpty() || hidden.size() > MAX_LAYERS)) {
            throw model.mistake("hidden", "needs 1 to " + MAX_LAYERS + " layer widths, such as [128].");
        }
        if (type == ModelType.CNN && !images) {
            throw model.mistake("type", "is cnn, which needs image: {width: ..., height: ..., channels: ...}.");
        }
        return new Study.Model(type, type == ModelType.MLP ? hidden : List.of());
    }

    private static Optional<Study.Privacy> privacy(Section privacy) {
        if (privacy.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new Study.Privacy(
                privacy.positive("epsilon").orElseThrow(() -> privacy.missing("epsilon")),
                privacy.number("delta", delta -> delta > 0 && delta < 1, "between 0 and 1")
                        .orElse(1e-5),
                privacy.choice("mode", PrivacyMode.values()).orElse(PrivacyMode.RECORD),
                privacy.positive("clip")));
    }

    private static Study.Training training(Section training, ModelType model, Optional<Study.Privacy> privacy) {
        double share = training.number("share", part -> part > 0 && part <= 1, "above 0 and at most 1")
                .orElse(1);
        Weights weights = training.choice("weights", Weights.values()).orElse(Weights.ROWS);
        Optional<String> obstacle = obstacleToNewton(model, privacy.isPresent(), share, weights);
        // Noise that the sites share protects one step a round, and not several local ones.
        Algorithm byGradients =
                privacy.filter(noise -> noise.mode() == PrivacyMode.RECORD).isPresent()
                        ? Algorithm.FEDSGD
                        : Algorithm.FEDAVG;
        Algorithm algorithm = training.choice("algorithm", Algorithm.values())
                .orElse(obstacle.isEmpty() ? Algorithm.NEWTON : byGradients);
        if (algorithm == Algorithm.NEWTON && obstacle.isPresent()) {
            throw training.mistake(
                    "algorithm",
                    "is newton, which fits a linear model exactly and cannot be used with " + obstacle.get()
                            + ". Choose fedavg, or leave the algorithm out.");
        }
        return new Study.Training(
                algorithm,
                training.count("rounds", 1, MAX_STEPS),
                training.count("local_epochs", 1, MAX_STEPS),
                training.positive("learning_rate"),
                training.count("batch_size", 1, Integer.MAX_VALUE),
                training.notNegative("proximal"),
                training.positive("server_learning_rate"),
                training.notNegative("l2").orElse(0),
                training.whole("seed", training.text("seed").orElse("1"), 0, Long.MAX_VALUE),
                share,
                training.choice("selection", Selection.values()).orElse(Selection.RANDOM),
                training.count("min_contributors", 2, MAX_SITES),
                weights);
    }

    private static Optional<String> obstacleToNewton(ModelType model, boolean noised, double share, Weights weights) {
        if (model != ModelType.LINEAR) {
            return Optional.of("model.type " + Study.word(model));
        }
        if (noised) {
            return Optional.of("privacy");
        }
        if (share < 1) {
            return Optional.of("training.share");
        }
        return weights == Weights.ACCURACY ? Optional.of("training.weights accuracy") : Optional.empty();
    }

    private static Study.Protocol protocol(Section protocol, boolean noised) {
        return new Study.Protocol(
                protocol.text("name").map(Spelling::fold).orElse("threshold-lattice"),
                protocol.word("mode", List.of("auto", "direct", "hybrid")).orElse("auto"),
                protocol.text("variant").map(Spelling::fold),
                protocol.count("threshold", 2, MAX_SITES),
                protocol.choice("dropouts", Dropouts.values()).orElse(noised ? Dropouts.CONTINUE : Dropouts.WAIT));
    }
}
