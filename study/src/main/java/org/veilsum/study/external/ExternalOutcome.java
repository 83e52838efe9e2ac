package org.veilsum.study.external;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.veilsum.learning.tensor.Safetensors;
import org.veilsum.learning.tensor.Tensor;
import org.veilsum.study.file.Study;
import org.veilsum.study.folder.ResultFolder;
import org.veilsum.study.results.Json;
import org.veilsum.study.results.Protection;
import org.veilsum.study.results.Round;
import org.veilsum.study.results.Summary;

/**
 * The end of an external study, the same at every party that reads the sums.
 *
 * @param model the final tensors, in name order
 * @param trainingRows the rows of the last round's sites
 * @param test the metrics that every one of {@code testSites} reported, as means over all their test rows
 */
public record ExternalOutcome(
        Study study,
        List<Tensor> model,
        List<Round> rounds,
        long trainingRows,
        Trainer.Evaluation test,
        List<String> testSites,
        List<String> notes) {
    /** The keys that stand beside the metrics in summary.json. */
    static final Set<String> RESERVED = Set.of("rows", "sites");

    private static final int VERSION = 1;

    /** The number of values in the model. */
    public int size() {
        return model.stream().mapToInt(tensor -> tensor.spec().size()).sum();
    }

    /** Writes model.safetensors and summary.json. */
    public void write(ResultFolder folder, Protection protection) throws IOException {
        var bytes = new ByteArrayOutputStream();
        new Safetensors(model, Map.of()).write(bytes);
        folder.write(bytes.toByteArray(), summary(protection));
    }

    public byte[] summary(Protection protection) {
        return Json.object(VERSION, json -> {
            json.writeStringProperty("name", study.name());
            json.writeStringProperty("model", Study.word(study.model().type()));
            json.writeStringProperty("algorithm", Study.word(study.training().algorithm()));
            Summary.protection(json, study, protection);
            json.writeNumberProperty("training_rows", trainingRows);
            json.writeObjectPropertyStart("test").writeNumberProperty("rows", test.rows());
            test.metrics().forEach(json::writeNumberProperty);
            Json.texts(json, "sites", testSites);
            json.writeEndObject();
            Json.texts(json, "notes", notes);
            Summary.rounds(json, rounds);
        });
    }
}
