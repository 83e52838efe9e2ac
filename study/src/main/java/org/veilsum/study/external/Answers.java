package org.veilsum.study.external;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.veilsum.learning.BadInput;
import org.veilsum.learning.tensor.Safetensors;
import org.veilsum.learning.tensor.Tensor;
import org.veilsum.learning.tensor.TensorSpec;
import org.veilsum.study.sum.TensorMean;

/**
 * What a site's trainer answers, checked and then recorded. In that order, so that a bad answer, of which nothing was
 * sent, can be put right.
 */
public final class Answers {
    private static final String ROWS = "rows";
    private static final String LOSS = "loss";
    private static final String METRIC = "metric:";

    private final Trainer trainer;
    private final Memo memo;
    private final int minRows;
    private Trainer.@Nullable Start start;

    /** An update from fewer than {@code minRows} rows is refused. */
    public Answers(Trainer trainer, Memo memo, int minRows) {
        this.trainer = trainer;
        this.memo = memo;
        this.minRows = minRows;
    }

    Layout layout() {
        return Layout.of(start());
    }

    List<Tensor> initial(Layout agreed) {
        return memo.once(0, () -> checked("the initial model", start().tensors(), agreed, Map.of()))
                .tensors();
    }

    Trainer.Update update(int round, Layout agreed, List<Tensor> model) {
        Safetensors kept = memo.once(round, () -> {
            Trainer.Update update = trainer.train(round, readOnly(model));
            String what = "the update of round " + round;
            requireRows(what, update.rows(), minRows);
            Map<String, String> facts = new TreeMap<>(Map.of(ROWS, String.valueOf(update.rows())));
            update.loss().ifPresent(loss -> {
                if (!Double.isFinite(loss * (double) update.rows())) {
                    throw new BadInput(what + " has the loss " + loss + ", so nothing was sent");
                }
                facts.put(LOSS, String.valueOf(loss));
            });
            return checked(what, update.tensors(), agreed, facts);
        });
        String loss = kept.metadata().get(LOSS);
        return new Trainer.Update(
                kept.tensors(),
                rows(kept),
                loss == null ? OptionalDouble.empty() : OptionalDouble.of(Double.parseDouble(loss)));
    }

    /** Without the scores that are undefined here. */
    Trainer.Evaluation evaluation(int lastRound, List<Tensor> model) {
        Safetensors kept = memo.once(lastRound + 1, () -> {
            Trainer.Evaluation own = trainer.evaluate(readOnly(model));
            requireRows("the evaluation", own.rows(), 0);
            Map<String, String> facts = new TreeMap<>(Map.of(ROWS, String.valueOf(own.rows())));
            own.metrics().forEach((name, value) -> {
                if (ExternalOutcome.RESERVED.contains(Layout.printable("metric", name))) {
                    throw new BadInput("a metric cannot be named '" + name + "', which summary.json uses itself");
                }
                if (own.rows() > 0 && Double.isFinite(value * (double) own.rows())) {
                    facts.put(METRIC + name, String.valueOf(value));
                }
            });
            return new Safetensors(List.of(), facts);
        });
        Map<String, Double> metrics = new TreeMap<>();
        kept.metadata().forEach((key, value) -> {
            if (key.startsWith(METRIC)) {
                metrics.put(key.substring(METRIC.length()), Double.valueOf(value));
            }
        });
        return new Trainer.Evaluation(rows(kept), metrics);
    }

    private Trainer.Start start() {
        if (start == null) {
            start = trainer.start();
        }
        return start;
    }

    private static long rows(Safetensors kept) {
        return Long.parseLong(Objects.requireNonNull(kept.metadata().get(ROWS)));
    }

    private static void requireRows(String what, long rows, int least) {
        if (rows < least || rows >= TensorMean.WEIGHT_LIMIT) {
            throw new BadInput(what + " is from " + rows + " rows, so nothing was sent. "
                    + (rows < least
                            ? "This site needs at least " + least + (least > 1 ? " (min_rows in its policy)." : ".")
                            : "The most is " + (TensorMean.WEIGHT_LIMIT - 1) + "."));
        }
    }

    private static Safetensors checked(String what, List<Tensor> tensors, Layout agreed, Map<String, String> facts) {
        Safetensors answer = new Safetensors(tensors, facts);
        TensorSpec.difference(what, answer.specs(), "the model that the sites agreed on", agreed.specs())
                .ifPresent(difference -> {
                    throw new BadInput(difference);
                });
        for (Tensor tensor : tensors) {
            if (!Values.areFinite(tensor)) {
                throw new BadInput(
                        "tensor '" + tensor.name() + "' holds NaN or infinity in " + what + ", so nothing was sent");
            }
        }
        return answer;
    }

    private static List<Tensor> readOnly(List<Tensor> model) {
        return model.stream()
                .map(tensor -> new Tensor(tensor.spec(), tensor.data().asReadOnly()))
                .toList();
    }
}
