package org.veilsum.study.results;

import org.veilsum.learning.metrics.Scores;
import org.veilsum.study.file.Study;
import tools.jackson.core.JsonGenerator;

/** summary.json: how the study ran, who was in each round, and how the model scored. */
public final class Summary {
    private static final int VERSION = 1;

    private Summary() {}

    public static byte[] of(Outcome outcome, Protection protection) {
        Study study = outcome.design().study();
        return Json.object(VERSION, json -> {
            json.writeStringProperty("name", study.name());
            json.writeStringProperty("task", Study.word(study.task()));
            json.writeStringProperty("model", Study.word(study.model().type()));
            json.writeStringProperty("algorithm", Study.word(study.training().algorithm()));
            protection(json, study, protection);
            json.writeNumberProperty("training_rows", outcome.trainingRows());
            json.writeNumberProperty("rows_left_out", outcome.leftOut());
            json.writeObjectPropertyStart("test");
            scores(json, outcome.test());
            Json.texts(json, "sites", outcome.testSites());
            json.writeEndObject();
            Json.texts(json, "notes", outcome.notes());
            json.writeBooleanProperty("settled", outcome.fit().settled());
            json.writeArrayPropertyStart("rounds");
            outcome.fit().rounds().forEach(round -> round(json, round));
            json.writeEndArray();
        });
    }

    public static void protection(JsonGenerator json, Study study, Protection protection) {
        json.writeStringProperty("protocol", study.protocol().name());
        json.writeStringProperty("mode", protection.mode().toString());
        protection.caveat().ifPresent(caveat -> json.writeStringProperty("protocol_note", caveat));
    }

    /** Writes {@code rows} and each score as properties of the current object. */
    public static void scores(JsonGenerator json, Scores scores) {
        json.writeNumberProperty("rows", scores.rows());
        scores.all().forEach(score -> Json.number(json, score.name(), score.value()));
    }

    private static void round(JsonGenerator json, Round round) {
        json.writeStartObject().writeNumberProperty("round", round.number());
        Json.texts(json, "sites", round.sites());
        Json.number(json, "loss", round.loss());
        json.writeEndObject();
    }
}
