package org.veilsum.study.results;

import org.veilsum.study.results.Description.Categorical;
import org.veilsum.study.results.Description.Curve;
import org.veilsum.study.results.Description.Numeric;
import org.veilsum.study.results.Description.Variable;
import org.veilsum.study.results.Description.Withheld;
import tools.jackson.core.JsonGenerator;

/** Table 1 and the survival curves in summary.json. */
final class DescriptionJson {
    private DescriptionJson() {}

    static void write(JsonGenerator json, Description description) {
        if (!description.variables().isEmpty()) {
            Json.objects(json, "table_one", description.variables(), variable -> variable(json, variable));
        }
        if (!description.curves().isEmpty()) {
            Json.objects(json, "survival_curves", description.curves(), curve -> curve(json, curve));
        }
    }

    private static void variable(JsonGenerator json, Variable variable) {
        json.writeStringProperty("column", variable.name());
        switch (variable) {
            case Numeric numeric -> {
                numeric.missing()
                        .ifPresentOrElse(
                                count -> json.writeNumberProperty("missing", count),
                                () -> json.writeNullProperty("missing"));
                json.writeNumberProperty("mean", numeric.mean()).writeNumberProperty("deviation", numeric.deviation());
                Json.objects(
                        json,
                        "quartiles",
                        numeric.quartiles(),
                        quartile -> json.writeNumberProperty("value", quartile.value())
                                .writeNumberProperty("above", quartile.low())
                                .writeNumberProperty("at_most", quartile.high()));
            }
            case Categorical categorical ->
                Json.objects(
                        json,
                        "levels",
                        categorical.levels(),
                        level -> json.writeStringProperty("level", level.name())
                                .writeNumberProperty("count", level.count())
                                .writeNumberProperty("share", level.share()));
            case Withheld _ -> json.writeBooleanProperty("withheld", true);
        }
    }

    private static void curve(JsonGenerator json, Curve curve) {
        curve.group()
                .ifPresent(group ->
                        json.writeStringProperty("column", group.column()).writeStringProperty("level", group.level()));
        Json.objects(json, "steps", curve.steps(), step -> {
            json.writeNumberProperty("time", step.time()).writeNumberProperty("at_risk", step.atRisk());
            json.writeNumberProperty("events", step.events()).writeNumberProperty("censored", step.censored());
            json.writeNumberProperty("survival", step.survival());
            Json.interval(json, "survival", step.interval());
        });
    }
}
