package org.veilsum.study.train;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.veilsum.learning.model.Examples;
import org.veilsum.learning.optimise.LocalTraining;
import org.veilsum.learning.optimise.Objective;
import org.veilsum.protocol.PartyId;
import org.veilsum.study.file.Rows;
import org.veilsum.study.results.Design;
import org.veilsum.study.sum.Lazy;
import org.veilsum.study.sum.Segment;

/**
 * What is to be fitted, as one party has it.
 *
 * @param meanRows the mean number of training rows at a site
 * @param examples this site's training rows; the coordinator, which has none, is never asked for them
 */
public record Problem(
        Settings settings,
        Objective objective,
        long meanRows,
        PartyId self,
        Supplier<Examples> examples,
        Optional<Examples> publicExamples) {

    public static Problem of(
            Design design, long meanRows, PartyId self, Supplier<Rows> rows, Optional<Rows> publicRows) {
        var keys = design.study().training();
        return new Problem(
                new Settings(keys),
                new Objective(design.network(), keys.l2()),
                meanRows,
                self,
                new Lazy<>(() -> design.examples(rows.get())),
                publicRows.map(design::examples));
    }

    /** This site's training for one round, with its rate multiplied by {@code damping}. */
    public LocalTraining local(double damping) {
        return settings.local(objective, settings.batchSize(examples.get().count(), meanRows), damping);
    }

    public List<Segment> segments() {
        return objective.network().parameters().stream()
                .map(parameter -> new Segment(parameter.name(), parameter.size()))
                .toList();
    }

    /**
     * Seeded weights, trained on the public set if there is one. Training gives the same bits on every CPU, so each party
     * works this model out for itself and need not trust a copy from the coordinator.
     *
     * @param classRows the pooled training rows in each class, where they are known
     */
    public float[] initialWeights(long... classRows) {
        float[] seeded = objective.network().initialWeights(settings.seed("initial weights", 0), classRows);
        return publicExamples
                .map(known -> settings.onPublicData(objective).train(seeded, known, settings.seed("batch order", 0)))
                .orElse(seeded);
    }
}
