package org.veilsum.study.file;

import java.io.StringWriter;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.veilsum.learning.image.ImageShape;
import org.veilsum.learning.table.Column;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Writes a study as JSON with its keys in a fixed order and its defaults spelt out. */
final class Canonical {
    private final JsonGenerator json;

    private Canonical(JsonGenerator json) {
        this.json = json;
    }

    static String write(Study study) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(ObjectWriteContext.empty(), text)) {
            new Canonical(json).study(study);
        }
        return text + "\n";
    }

    private void study(Study study) {
        json.writeStartObject();
        json.writeNumberProperty("version", StudyFile.VERSION);
        json.writeStringProperty("name", study.name());
        if (study.hasColumns()) {
            data(study);
        }
        model(study.model());
        training(study.training());
        protocol(study.protocol());
        json.writeObjectPropertyStart("split");
        json.writeNumberProperty("test", study.split().test());
        study.split().group().ifPresent(group -> json.writeStringProperty("group", group));
        json.writeEndObject();
        study.privacy().ifPresent(this::privacy);
        json.writeNumberProperty("min_sites", study.minSites());
        study.publicData().ifPresent(path -> json.writeStringProperty("public_data", path));
        study.ledger().ifPresent(this::ledger);
        json.writeEndObject();
    }

    private void data(Study study) {
        json.writeStringProperty("task", Study.word(study.task()));
        json.writeStringProperty("label", study.label().name());
        study.time().ifPresent(time -> json.writeStringProperty("time", time));
        json.writeObjectPropertyStart("columns");
        if (!study.features().equals(study.image().map(ImageShape::columns).orElse(List.of()))) {
            study.features().forEach(this::column);
        }
        column(study.label());
        json.writeEndObject();
        study.image().ifPresent(this::image);
    }

    private void column(Column column) {
        switch (column) {
            case Column.Numeric(String name) -> json.writeStringProperty(name, "number");
            case Column.Categorical(String name, List<String> categories) -> {
                json.writeArrayPropertyStart(name);
                categories.forEach(json::writeString);
                json.writeEndArray();
            }
        }
    }

    private void image(ImageShape image) {
        json.writeObjectPropertyStart("image");
        json.writeNumberProperty("width", image.width());
        json.writeNumberProperty("height", image.height());
        json.writeNumberProperty("channels", image.channels());
        json.writeEndObject();
    }

    private void model(Study.Model model) {
        json.writeObjectPropertyStart("model");
        json.writeStringProperty("type", Study.word(model.type()));
        json.writeArrayPropertyStart("hidden");
        model.hidden().forEach(width -> json.writeNumber(width.intValue()));
        json.writeEndArray();
        json.writeEndObject();
    }

    private void training(Study.Training training) {
        json.writeObjectPropertyStart("training");
        json.writeStringProperty("algorithm", Study.word(training.algorithm()));
        optional("rounds", training.rounds());
        optional("local_epochs", training.localEpochs());
        optional("learning_rate", training.learningRate());
        optional("batch_size", training.batchSize());
        optional("proximal", training.proximal());
        optional("server_learning_rate", training.serverLearningRate());
        json.writeNumberProperty("l2", training.l2());
        json.writeNumberProperty("seed", training.seed());
        json.writeNumberProperty("share", training.share());
        json.writeStringProperty("selection", Study.word(training.selection()));
        optional("min_contributors", training.minContributors());
        json.writeStringProperty("weights", Study.word(training.weights()));
        json.writeEndObject();
    }

    private void protocol(Study.Protocol protocol) {
        json.writeObjectPropertyStart("protocol");
        json.writeStringProperty("name", protocol.name());
        json.writeStringProperty("mode", protocol.mode());
        protocol.variant().ifPresent(variant -> json.writeStringProperty("variant", variant));
        optional("threshold", protocol.threshold());
        json.writeStringProperty("dropouts", Study.word(protocol.dropouts()));
        json.writeEndObject();
    }

    private void privacy(Study.Privacy privacy) {
        json.writeObjectPropertyStart("privacy");
        json.writeNumberProperty("epsilon", privacy.epsilon());
        json.writeNumberProperty("delta", privacy.delta());
        json.writeStringProperty("mode", Study.word(privacy.mode()));
        optional("clip", privacy.clip());
        json.writeEndObject();
    }

    private void ledger(Study.Ledger ledger) {
        json.writeObjectPropertyStart("ledger");
        json.writeNumberProperty("confirmations", ledger.confirmations());
        json.writeNumberProperty("bond", ledger.bond());
        json.writeNumberProperty("window_minutes", ledger.windowMinutes());
        ledger.coordinator().ifPresent(account -> json.writeStringProperty("coordinator", account));
        json.writeObjectPropertyStart("sites");
        ledger.sites().forEach(json::writeStringProperty);
        json.writeEndObject().writeEndObject();
    }

    private void optional(String key, OptionalInt value) {
        value.ifPresent(number -> json.writeNumberProperty(key, number));
    }

    private void optional(String key, OptionalDouble value) {
        value.ifPresent(number -> json.writeNumberProperty(key, number));
    }
}
