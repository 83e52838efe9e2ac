package org.veilsum.app.external;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.veilsum.api.Veilsum;
import org.veilsum.learning.tensor.Tensor;
import org.veilsum.study.external.Trainer;

/** A trainer that adds its step to every value. */
public class Drifter implements Trainer {
    public final List<Integer> rounds = new CopyOnWriteArrayList<>();
    private final int length;
    private final float step;

    public Drifter(int length, float step) {
        this.length = length;
        this.step = step;
    }

    @Override
    public Start start() {
        return new Start(List.of(Tensor.of("w", List.of(length), new float[length], 0)), Set.of());
    }

    @Override
    public Update train(int round, List<Tensor> model) {
        rounds.add(round);
        float[] values = model.getFirst().floats();
        for (int i = 0; i < length; i++) {
            values[i] += step;
        }
        return new Update(List.of(Tensor.of("w", List.of(length), values, 0)), 20, OptionalDouble.of(step));
    }

    @Override
    public Evaluation evaluate(List<Tensor> model) {
        return new Evaluation(5, Map.of("accuracy", (double) step));
    }

    /** Serves the site at this folder, on a thread of its own. */
    public CompletableFuture<List<Tensor>> serve(Path folder) {
        var model = new CompletableFuture<List<Tensor>>();
        Thread.ofPlatform().daemon().start(() -> {
            try {
                model.complete(Veilsum.serve(folder, this));
            } catch (Exception e) {
                model.completeExceptionally(e);
            }
        });
        return model.orTimeout(4, TimeUnit.MINUTES);
    }
}
