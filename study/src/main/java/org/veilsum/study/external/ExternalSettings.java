package org.veilsum.study.external;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.veilsum.learning.BadInput;
import org.veilsum.learning.optimise.ServerStep;
import org.veilsum.study.file.Study;
import org.veilsum.study.file.Study.Algorithm;
import org.veilsum.study.privacy.PrivateStudy;
import org.veilsum.study.train.Settings;

/** What a study file means for a model that Veilsum does not train itself. */
public record ExternalSettings(Study study) {
    private static final double ADAPTIVE_RATE = 0.01;

    /** Refuses every setting that only the trainers could keep, since nothing would show that they did. */
    public void check() {
        Study.Training keys = study.training();
        study.privacy().ifPresent(_ -> PrivateStudy.check(study));
        if (!List.of(Algorithm.FEDAVG, Algorithm.FEDADAM, Algorithm.FEDYOGI).contains(keys.algorithm())) {
            throw new BadInput("training.algorithm " + Study.word(keys.algorithm()) + " sets how a site trains, which"
                    + " for an external model is up to the site's own code. Choose fedavg, fedadam or fedyogi.");
        }
        refuse(keys.share() < 1 || keys.minContributors().isPresent(), "training.share or training.min_contributors");
        refuse(study.publicData().isPresent(), "public_data or training.weights accuracy");
    }

    private static void refuse(boolean used, String keys) {
        if (used) {
            throw new BadInput("an external model cannot be used with " + keys + ".");
        }
    }

    public int rounds() {
        return new Settings(study.training()).rounds();
    }

    /** Whether the next model is anything but the plain mean, so that it matters which tensors are buffers. */
    public boolean optimises() {
        return optimiser() != ServerStep.AVERAGE || serverRate() != 1;
    }

    /** The keys that are for the trainers to heed, as far as the file sets them. */
    public SortedMap<String, Number> forTrainers() {
        Study.Training keys = study.training();
        SortedMap<String, Number> settings = new TreeMap<>();
        settings.put("rounds", rounds());
        settings.put("seed", keys.seed());
        settings.put("l2", keys.l2());
        keys.localEpochs().ifPresent(value -> settings.put("local_epochs", value));
        keys.batchSize().ifPresent(value -> settings.put("batch_size", value));
        keys.learningRate().ifPresent(value -> settings.put("learning_rate", value));
        keys.proximal().ifPresent(value -> settings.put("proximal", value));
        return settings;
    }

    ServerStep optimiser() {
        return new Settings(study.training()).serverStep();
    }

    double serverRate() {
        return study.training().serverLearningRate().orElse(optimiser() == ServerStep.AVERAGE ? 1 : ADAPTIVE_RATE);
    }
}
