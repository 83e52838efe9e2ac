package org.veilsum.api;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.veilsum.app.Protocols;
import org.veilsum.app.external.ExternalSimulation;
import org.veilsum.app.external.TrainerClient;
import org.veilsum.app.local.Simulation;
import org.veilsum.crypto.Hash;
import org.veilsum.learning.BadInput;
import org.veilsum.learning.tensor.Tensor;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Quorum;
import org.veilsum.study.Plan;
import org.veilsum.study.external.ExternalOutcome;
import org.veilsum.study.external.Trainer;
import org.veilsum.study.file.StudyFile;
import org.veilsum.study.sum.Federation;

/**
 * Secure sums, and studies with your own {@link Trainer}. Run Java with {@code --add-modules jdk.incubator.vector}.
 *
 * <p>A mistake in the arguments is a {@link BadInput}, and a run that could not finish is an {@link Abort}.
 */
public final class Veilsum {
    private Veilsum() {}

    /**
     * Adds one vector from each of three or more sites, exactly up to one rounding of each total. The cryptography is
     * real, but every party is in this process, so this is for trying a protocol: it hides nothing from this machine.
     *
     * @param protocol a name as in the study file, such as {@code threshold-lattice}
     */
    public static double[] sum(String protocol, List<double[]> vectors) throws Abort {
        Quorum quorum = Simulation.quorum(vectors.size(), OptionalInt.empty(), Quorum.DEFAULT_MIN_SITES);
        int length = vectors.getFirst().length;
        if (vectors.stream().anyMatch(vector -> vector.length != length)) {
            throw new BadInput("the vectors differ in length");
        }
        List<String> sites = IntStream.rangeClosed(1, vectors.size())
                .mapToObj(number -> "site-" + number)
                .toList();
        var choice = Protocols.Choice.of(protocol, "auto", "");
        return new Simulation(Hash.of("sum").add(length).done(), choice, quorum, true, sites, _ -> {})
                .<double[]>run(
                        party -> (sums, _) -> {
                            var federation = new Federation(sums);
                            return federation
                                    .totals(
                                            "vector",
                                            0,
                                            federation.everyone(),
                                            length,
                                            () -> vectors.get(sites.indexOf(party.name())))
                                    .orElseThrow()
                                    .values();
                        },
                        Map.of(),
                        _ -> {})
                .firstEntry()
                .getValue();
    }

    /**
     * Runs a whole study in this process, as {@code veilsum simulate} does. The trainers run side by side.
     *
     * @param study the text of a study file with {@code model.type: external}
     * @param trainers each site's, by its name
     */
    public static ExternalOutcome simulate(String study, Map<String, ? extends Trainer> trainers) throws Abort {
        Plan plan = Plan.load(StudyFile.parse(study, "the study", List.of()), Path.of(""));
        return new ExternalSimulation(plan, trainers.keySet(), Optional.empty(), _ -> {})
                .run(trainers, Map.of(), _ -> {})
                .outcome();
    }

    /**
     * Trains for a real site, which runs as {@code veilsum site --trainer FOLDER} under the same user. Waits for the
     * site to start, and returns the final model once the study has ended.
     *
     * @throws IOException if the site stops first; its own output says why
     */
    public static List<Tensor> serve(Path folder, Trainer trainer) throws IOException, InterruptedException {
        return TrainerClient.serve(folder, trainer);
    }
}
