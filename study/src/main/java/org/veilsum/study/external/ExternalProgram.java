package org.veilsum.study.external;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import org.veilsum.learning.BadInput;
import org.veilsum.learning.optimise.ServerStep;
import org.veilsum.learning.tensor.Tensor;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Cohort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Program;
import org.veilsum.protocol.SecureSum;
import org.veilsum.study.file.Study;
import org.veilsum.study.results.Round;
import org.veilsum.study.sum.Federation;
import org.veilsum.study.sum.TensorMean;
import org.veilsum.study.train.StateReader;
import org.veilsum.study.train.StateWriter;

/**
 * An external study at one party: agree on the model, average it for so many rounds, and pool the trainers' scores.
 *
 * @param answers none at the coordinator
 * @param progress told of each finished round, and again of one that is run again
 * @param mismatches told at the coordinator why the sites have stopped before round one; it then waits for them
 */
public record ExternalProgram(
        Study study, PartyId self, Optional<Answers> answers, Consumer<Round> progress, Consumer<String> mismatches)
        implements Program<ExternalOutcome> {
    /** So small that the squares of all sites' marks add up exactly. */
    private static final long MARK_MASK = (1 << 22) - 1;

    private static final String DIFFERENT_STARTS = "The sites began with different models, so training began from their"
            + " mean. The mean of random weights is smaller than any one draw, which can slow a deep network: seed"
            + " every site alike.";

    public static ExternalProgram atSite(Study study, PartyId self, Answers answers, Consumer<Round> progress) {
        return new ExternalProgram(study, self, Optional.of(answers), progress, _ -> {});
    }

    public static ExternalProgram atCoordinator(Study study, Consumer<Round> progress, Consumer<String> mismatches) {
        return new ExternalProgram(study, PartyId.COORDINATOR, Optional.empty(), progress, mismatches);
    }

    @Override
    public ExternalOutcome run(SecureSum sums, Optional<byte[]> checkpoint) throws Abort {
        var settings = new ExternalSettings(study);
        settings.check();
        var federation = new Federation(sums);
        try {
            Standing standing =
                    checkpoint.isPresent() ? Standing.decode(checkpoint.get()) : begin(federation, settings);
            while (standing.rounds().size() < settings.rounds()) {
                standing = round(federation, settings, standing);
                sums.checkpoint(standing.encode());
                progress.accept(standing.rounds().getLast());
            }
            return evaluate(federation, standing);
        } catch (Trainer.Failure e) {
            throw new Abort(Abort.Reason.REFUSED, self + ": " + e.getMessage());
        }
    }

    /** Training begins from the mean of the sites' models, since any one of them may have been fitted to its rows. */
    private Standing begin(Federation federation, ExternalSettings settings) throws Abort {
        Layout layout = agree(federation);
        Standing.requireRoom(layout, settings.optimiser() != ServerStep.AVERAGE);
        TensorMean.Result mean = mean(federation, layout, "initial model", 0, () -> {
            List<Tensor> tensors = answers.orElseThrow().initial(layout);
            double mark = (double) (Values.checksum(tensors) & MARK_MASK);
            return new TensorMean.Part(1, tensors, mark, mark * mark);
        });
        long marks = (long) mean.extras()[0];
        // Only equal numbers have a mean square that is the square of their mean.
        boolean alike = marks * marks == mean.weight() * (long) mean.extras()[1];
        Standing standing = new Standing(
                Model.of(layout, mean.tensors()), List.of(), 0, alike ? List.of() : List.of(DIFFERENT_STARTS));
        federation.sums().checkpoint(standing.encode());
        return standing;
    }

    /**
     * A mismatch stops each site that has just shown its layout. Started again, a site finds that attempt in its
     * journal and passes on to the next, so a model can be put right without a new study.
     */
    private Layout agree(Federation federation) throws Abort {
        while (true) {
            AtomicBoolean shown = new AtomicBoolean();
            SortedMap<PartyId, byte[]> layouts = new Noticeboard(federation, self)
                    .share("tensor names and shapes", 0, federation.everyone(), () -> {
                        shown.set(true);
                        return answers.orElseThrow().layout().encode();
                    });
            Layout first = Layout.decode(layouts.firstEntry().getValue());
            Optional<String> mismatch = layouts.entrySet().stream()
                    .flatMap(site -> first
                            .difference(
                                    layouts.firstKey().toString(),
                                    site.getKey().toString(),
                                    Layout.decode(site.getValue()))
                            .stream())
                    .findFirst()
                    .map(difference -> "the sites' models differ: " + difference
                            + ". No value was sent. Make them alike, and start the sites again.");
            if (mismatch.isEmpty()) {
                return first;
            }
            if (shown.get()) {
                throw new BadInput(mismatch.get());
            }
            mismatches.accept(mismatch.get());
        }
    }

    private Standing round(Federation federation, ExternalSettings settings, Standing standing) throws Abort {
        int number = standing.rounds().size() + 1;
        Model model = standing.model();
        TensorMean.Result mean = mean(federation, model.layout(), "model updates", number, () -> {
            Trainer.Update update = answers.orElseThrow().update(number, model.layout(), model.tensors());
            return new TensorMean.Part(
                    update.rows(),
                    update.tensors(),
                    update.loss().orElse(0) * (double) update.rows(),
                    update.loss().isPresent() ? 0 : 1);
        });
        OptionalDouble loss = mean.extras()[1] == 0
                ? OptionalDouble.of(mean.extras()[0] / (double) mean.weight())
                : OptionalDouble.empty();
        Model next = settings.optimises()
                ? model.towards(mean.tensors(), settings.optimiser(), settings.serverRate())
                : Model.of(model.layout(), mean.tensors());
        return standing.then(next, new Round(number, names(mean.contributors()), loss), mean.weight());
    }

    /** Every part has two extras. */
    private static TensorMean.Result mean(
            Federation federation, Layout layout, String label, int round, Supplier<TensorMean.Part> part)
            throws Abort {
        return new TensorMean(layout.specs())
                .over(federation.sums(), label, round, federation.everyone(), 2, part)
                .orElseThrow();
    }

    /** Only a metric that every site has is summed: one that few have would be theirs to read. */
    private ExternalOutcome evaluate(Federation federation, Standing standing) throws Abort {
        Round last = standing.rounds().getLast();
        List<Tensor> model = standing.model().tensors();
        Supplier<Trainer.Evaluation> own = () -> answers.orElseThrow().evaluation(last.number(), model);
        Cohort cohort =
                federation.among(last.sites().stream().map(PartyId::site).toList());
        SortedMap<PartyId, byte[]> notices = new Noticeboard(federation, self)
                .share(
                        "metric names",
                        last.number(),
                        cohort,
                        () -> new StateWriter()
                                .texts(List.copyOf(own.get().metrics().keySet()))
                                .done());
        List<List<String>> reported = notices.values().stream()
                .map(notice -> new StateReader(notice).texts())
                .toList();
        SortedSet<String> partial = new TreeSet<>();
        reported.forEach(names -> names.forEach(name -> partial.add(Layout.printable("metric", name))));
        SortedSet<String> common = new TreeSet<>(partial);
        reported.forEach(names -> common.retainAll(new TreeSet<>(names)));
        partial.removeAll(common);
        List<String> notes = new ArrayList<>(standing.notes());
        if (!partial.isEmpty()) {
            notes.add("Left out, since not every site has a value for it: " + String.join(", ", partial) + ".");
        }
        Trainer.Evaluation test = Trainer.Evaluation.NONE;
        List<String> sites = List.of();
        if (!common.isEmpty()) {
            Federation.Summed<double[]> totals = federation
                    .totals(
                            "evaluation",
                            last.number(),
                            federation.among(notices.keySet()),
                            1 + common.size(),
                            () -> totals(own.get(), common))
                    .orElseThrow();
            test = means(totals.values(), common);
            sites = names(totals.contributors());
        }
        return new ExternalOutcome(study, model, standing.rounds(), standing.rows(), test, sites, List.copyOf(notes));
    }

    private static double[] totals(Trainer.Evaluation own, SortedSet<String> names) {
        DoubleStream means = names.stream().mapToDouble(name -> own.metrics().getOrDefault(name, Double.NaN));
        return DoubleStream.concat(DoubleStream.of(1), means)
                .map(mean -> mean * (double) own.rows())
                .toArray();
    }

    private static Trainer.Evaluation means(double[] totals, SortedSet<String> names) {
        SortedMap<String, Double> means = new TreeMap<>();
        names.forEach(name -> means.put(name, totals[1 + means.size()] / totals[0]));
        return new Trainer.Evaluation((long) totals[0], means);
    }

    private static List<String> names(Collection<PartyId> sites) {
        return sites.stream().map(PartyId::name).toList();
    }
}
