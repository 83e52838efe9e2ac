package org.veilsum.study.results;

import org.veilsum.learning.features.Encoding;
import org.veilsum.learning.features.Term;
import org.veilsum.learning.model.Examples;
import org.veilsum.learning.model.Loss;
import org.veilsum.learning.model.Network;
import org.veilsum.learning.model.Volume;
import org.veilsum.study.file.Rows;
import org.veilsum.study.file.Study;

/**
 * A model without its weights: how rows become inputs and targets, and the network between them.
 *
 * @param label scales a regression's label, and leaves a class's index as it is
 */
public record Design(Study study, Encoding encoding, Term label) {
    public Network network() {
        Loss loss = switch (study.task()) {
            case BINARY -> Loss.LOGISTIC;
            case MULTICLASS -> Loss.SOFTMAX;
            case REGRESSION, SURVIVAL -> Loss.SQUARED;
        };
        int outputs = loss == Loss.SOFTMAX ? study.classes().size() : 1;
        if (study.model().type() == Study.ModelType.CNN) {
            var image = study.image().orElseThrow();
            return Network.convolutional(
                    new Volume(image.channels(), image.height(), image.width()),
                    study.model().hidden(),
                    outputs,
                    loss);
        }
        return Network.dense(encoding.terms().size(), study.model().hidden(), outputs, loss);
    }

    public Examples examples(Rows rows) {
        float[] targets = new float[rows.count()];
        for (int row = 0; row < targets.length; row++) {
            targets[row] = (float) label.of(rows.labels()[row]);
        }
        return new Examples(encoding.apply(rows.features()), targets);
    }
}
