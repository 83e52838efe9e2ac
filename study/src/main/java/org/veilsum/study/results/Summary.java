package org.veilsum.study.results;

import java.util.List;
import org.veilsum.learning.metrics.Charts;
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
            outcome.privacy()
                    .ifPresentOrElse(
                            spending -> privacy(json, spending),
                            () -> json.writeNumberProperty("rows_left_out", outcome.leftOut()));
            json.writeObjectPropertyStart("test");
            scores(json, outcome.test());
            Json.texts(json, "sites", outcome.testSites());
            charts(json, outcome.charts());
            json.writeEndObject();
            Json.texts(json, "notes", outcome.notes());
            json.writeBooleanProperty("settled", outcome.fit().settled());
            rounds(json, outcome.fit().rounds());
            outcome.fit().coefficients().ifPresent(known -> CoefficientsFile.json(json, known));
            DescriptionJson.write(json, outcome.description());
        });
    }

    public static void protection(JsonGenerator json, Study study, Protection protection) {
        json.writeStringProperty("protocol", study.protocol().name());
        json.writeStringProperty("mode", protection.mode().toString());
        protection.caveat().ifPresent(caveat -> json.writeStringProperty("protocol_note", caveat));
    }

    public static void rounds(JsonGenerator json, List<Round> rounds) {
        Json.objects(json, "rounds", rounds, round -> round(json, round));
    }

    /** Writes {@code rows} and each score as properties of the current object. */
    public static void scores(JsonGenerator json, Scores scores) {
        json.writeNumberProperty("rows", scores.rows());
        scores.all().forEach(score -> {
            Json.number(json, score.name(), score.value());
            Json.interval(json, score.name(), score.interval());
        });
    }

    private static void charts(JsonGenerator json, Charts charts) {
        if (!charts.roc().isEmpty()) {
            Json.objects(
                    json,
                    "roc",
                    charts.roc(),
                    point -> json.writeNumberProperty("threshold", point.threshold())
                            .writeNumberProperty("false_positive_rate", point.falsePositiveRate())
                            .writeNumberProperty("true_positive_rate", point.truePositiveRate()));
        }
        if (!charts.calibration().isEmpty()) {
            Json.objects(
                    json,
                    "calibration",
                    charts.calibration(),
                    bin -> json.writeNumberProperty("above", bin.low())
                            .writeNumberProperty("at_most", bin.high())
                            .writeNumberProperty("rows", bin.rows())
                            .writeNumberProperty("predicted", bin.predicted())
                            .writeNumberProperty("observed", bin.observed()));
        }
        if (!charts.confusion().isEmpty()) {
            json.writeArrayPropertyStart("confusion");
            for (List<Long> row : charts.confusion()) {
                json.writeArray(row.stream().mapToLong(Long::longValue).toArray(), 0, row.size());
            }
            json.writeEndArray();
        }
    }

    private static void privacy(JsonGenerator json, Spending spending) {
        json.writeObjectPropertyStart("privacy");
        json.writeNumberProperty("epsilon", spending.epsilon());
        json.writeNumberProperty("delta", spending.budget().delta());
        json.writeNumberProperty("budget", spending.budget().epsilon());
        json.writeStringProperty("mode", Study.word(spending.budget().mode()));
        json.writeNumberProperty("noise_sites", spending.adders());
        json.writeArrayPropertyStart("spent");
        spending.rho()
                .forEach((release, rho) -> json.writeStartObject()
                        .writeStringProperty("on", release)
                        .writeNumberProperty("rho", rho)
                        .writeEndObject());
        json.writeEndArray().writeEndObject();
    }

    private static void round(JsonGenerator json, Round round) {
        json.writeNumberProperty("round", round.number());
        Json.texts(json, "sites", round.sites());
        Json.number(json, "loss", round.loss());
    }
}
