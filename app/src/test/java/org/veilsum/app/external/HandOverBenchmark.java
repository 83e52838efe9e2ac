package org.veilsum.app.external;

import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.veilsum.app.store.Folder;
import org.veilsum.learning.tensor.Tensor;
import org.veilsum.study.Plan;
import org.veilsum.study.external.ExternalSettings;
import org.veilsum.study.external.Trainer;
import org.veilsum.study.file.Study;
import org.veilsum.study.file.StudyFile;

/**
 * Times the hand-over to and from three PyTorch processes that do no training, against the whole round. Its CPU time is
 * all of Python's, and Java's in the channel. Its wall time runs from the first site's first byte out to the last site's
 * last byte back. The argument is the number of parameters.
 */
final class HandOverBenchmark {
    private static final int ROUNDS = 13;
    private static final List<String> SITES = List.of("a", "b", "c");
    private static final String TRAINER = """
            import sys, torch, veilsum.pytorch
            model = torch.nn.ParameterList(torch.randn(int(sys.argv[2]) // 100) for _ in range(100))
            with veilsum.pytorch.connect(sys.argv[1], model) as site:
                for _ in site.rounds():
                    site.submit(100)
            """;

    /** In nanoseconds. */
    private record Clocks(long wall, long java, long python) {
        static Clocks now() {
            ProcessHandle self = ProcessHandle.current();
            return new Clocks(System.nanoTime(), cpu(Stream.of(self)), cpu(self.children()));
        }

        private static long cpu(Stream<ProcessHandle> processes) {
            return processes
                    .mapToLong(
                            each -> each.info().totalCpuDuration().orElseThrow().toNanos())
                    .sum();
        }
    }

    private int round;
    private Clocks began = Clocks.now();
    private long handedAt;
    private long channelCpu;

    public static void main(String[] args) throws Exception {
        Path folder = Files.createTempDirectory("hand-over");
        try (var python = new Python(folder)) {
            new HandOverBenchmark().run(python, folder, args[0]);
        } finally {
            Folder.delete(folder);
        }
    }

    private void run(Python python, Path folder, String parameters) throws Exception {
        Study study = StudyFile.parse("model: {type: external}", "benchmark", List.of("training.rounds=" + ROUNDS));
        Map<String, Trainer> trainers = new TreeMap<>();
        for (String site : SITES) {
            ConnectedTrainer trainer = ConnectedTrainer.listen(folder.resolve(site));
            python.start("-c", TRAINER, site, parameters);
            trainer.await(site, new ExternalSettings(study));
            trainers.put(site, timed(trainer));
        }
        new ExternalSimulation(Plan.load(study, folder), trainers.keySet(), Optional.empty(), _ -> {})
                .run(trainers, Map.of(), _ -> {});
    }

    private synchronized void begin(int next) {
        if (next == round) {
            return;
        }
        Clocks now = Clocks.now();
        if (round > 0) {
            long python = now.python - began.python;
            System.out.printf(
                    "round %d: CPU %.2f s of %.2f s, wall %.2f s of %.2f s%n",
                    round,
                    (python + channelCpu) / 1e9,
                    (python + now.java - began.java) / 1e9,
                    (handedAt - began.wall) / 1e9,
                    (now.wall - began.wall) / 1e9);
        }
        round = next;
        began = now;
        channelCpu = 0;
    }

    private synchronized void handed(long cpu) {
        handedAt = System.nanoTime();
        channelCpu += cpu;
    }

    private Trainer timed(Trainer trainer) {
        return new Trainer() {
            @Override
            public Start start() {
                return trainer.start();
            }

            // On a platform thread of its own, since a virtual one has no CPU clock.
            @Override
            public Update train(int number, List<Tensor> model) {
                begin(number);
                return CompletableFuture.supplyAsync(
                                () -> {
                                    Update update = trainer.train(number, model);
                                    handed(ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime());
                                    return update;
                                },
                                task -> Thread.ofPlatform().start(task))
                        .join();
            }
        };
    }
}
