package org.veilsum.app.external;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.veilsum.app.Protocols;
import org.veilsum.app.local.Simulation;
import org.veilsum.app.study.Progress;
import org.veilsum.learning.BadInput;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Quorum;
import org.veilsum.study.Plan;
import org.veilsum.study.external.Answers;
import org.veilsum.study.external.ExternalOutcome;
import org.veilsum.study.external.ExternalProgram;
import org.veilsum.study.external.ExternalSettings;
import org.veilsum.study.external.Memo;
import org.veilsum.study.external.Trainer;
import org.veilsum.study.file.Study;
import org.veilsum.study.folder.ResultFolder;
import org.veilsum.study.results.Protection;
import org.veilsum.study.results.Round;

/** An external study with all its parties in this process. Making one checks all that needs no trainer. */
public final class ExternalSimulation {
    /** What the study came to, and how its sums were protected. */
    public record Result(ExternalOutcome outcome, Protection protection) {}

    private final Study study;
    private final Protocols.Choice protocol;
    private final Simulation simulation;

    /** {@code payer} is as in {@link Simulation#useLedger}. */
    public ExternalSimulation(Plan plan, Set<String> sites, Optional<Path> payer, Consumer<String> notes) {
        study = plan.study();
        if (!study.isExternal()) {
            throw new BadInput("a study with trainers of its own needs model.type external");
        }
        protocol = Protocols.Choice.of(study);
        Quorum quorum = Simulation.quorum(sites.size(), study.protocol().threshold(), study.minSites());
        plan.check(quorum);
        boolean waits = study.protocol().dropouts() == Study.Dropouts.WAIT;
        simulation = new Simulation(plan.digest(), protocol, quorum, waits, List.copyOf(sites), notes);
        simulation.useLedger(study, payer);
    }

    /** Runs with trainers in this process. {@code drops} has the round before which a site vanishes. */
    public Result run(Map<String, ? extends Trainer> trainers, Map<String, Integer> drops, Consumer<Round> progress)
            throws Abort {
        Map<PartyId, Integer> vanishing = new TreeMap<>();
        drops.forEach((site, round) -> vanishing.put(PartyId.site(site), round));
        ExternalOutcome outcome = simulation
                .run(
                        party -> party.isSite()
                                ? ExternalProgram.atSite(study, party, answers(trainers, party), progress)
                                : ExternalProgram.atCoordinator(study, progress, _ -> {}),
                        vanishing,
                        _ -> {})
                .firstEntry()
                .getValue();
        return new Result(outcome, new Protection(simulation.mode(outcome.size()), protocol.caveat()));
    }

    private static Answers answers(Map<String, ? extends Trainer> trainers, PartyId site) {
        return new Answers(Objects.requireNonNull(trainers.get(site.name())), Memo.inMemory(), 1);
    }

    /** Runs with the trainer that connects to each site's folder, and writes the results. */
    public Result serve(Map<String, Path> folders, Map<String, Integer> drops, ResultFolder results, PrintWriter err)
            throws IOException, Abort {
        Map<String, ConnectedTrainer> trainers = new LinkedHashMap<>();
        try {
            for (var site : folders.entrySet()) {
                trainers.put(site.getKey(), ConnectedTrainer.listen(site.getValue()));
            }
            folders.forEach((site, folder) -> err.println(ExternalTexts.waiting(site, folder)));
            for (var site : trainers.entrySet()) {
                site.getValue().await(site.getKey(), new ExternalSettings(study));
            }
            Result result = run(trainers, drops, new Progress(err));
            result.outcome().write(results, result.protection());
            trainers.values().forEach(trainer -> trainer.finish(result.outcome().model()));
            return result;
        } finally {
            for (ConnectedTrainer trainer : trainers.values()) {
                trainer.close();
            }
        }
    }
}
