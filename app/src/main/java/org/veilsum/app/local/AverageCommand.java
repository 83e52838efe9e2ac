package org.veilsum.app.local;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.veilsum.app.Protocols;
import org.veilsum.crypto.Hash;
import org.veilsum.learning.AtomicFile;
import org.veilsum.learning.BadInput;
import org.veilsum.learning.tensor.Safetensors;
import org.veilsum.learning.tensor.TensorSpec;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Quorum;
import org.veilsum.study.sum.Federation;
import org.veilsum.study.sum.TensorMean;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.json.JsonMapper;

/** {@code veilsum average}. */
@Command(name = "average", description = "Compute the secure weighted mean of safetensors files, one site each.")
public final class AverageCommand implements Callable<Integer> {
    /** Weights are scaled to whole numbers of about this many digits, unless they are whole and smaller already. */
    private static final int WEIGHT_DIGITS = 13;

    @Spec
    private CommandSpec spec;

    @Mixin
    private SumOptions options;

    @Option(
            names = "--weights",
            split = ",",
            paramLabel = "W",
            description = "One for each file, such as its row count. Default: equal.")
    private List<BigDecimal> weights = new ArrayList<>();

    @Option(
            names = "--drop",
            split = ",",
            paramLabel = "I",
            description = "Sites, counted from 1, that vanish before uploading.")
    private List<Integer> drop = new ArrayList<>();

    @Option(names = "--out", required = true, paramLabel = "MEAN.safetensors", description = "Where to write the mean.")
    private Path out;

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    @Parameters(arity = "1..*", paramLabel = "IN.safetensors", description = "The sites' files.")
    private List<Path> files;

    @Override
    public Integer call() throws IOException, Abort {
        Protocols.Choice protocol = options.protocol();
        Quorum quorum = options.quorum(files.size());
        long[] whole = wholeWeights();
        List<Safetensors> inputs = read();
        List<TensorSpec> specs = inputs.getFirst().specs();
        TensorMean mean = new TensorMean(specs);
        List<String> names =
                IntStream.rangeClosed(1, files.size()).mapToObj(this::siteName).toList();
        Map<PartyId, Integer> drops = new HashMap<>();
        for (int number : drop) {
            if (number < 1 || number > files.size()) {
                throw new BadInput("--drop " + number + ": the sites are numbered from 1 to " + files.size());
            }
            drops.put(PartyId.site(names.get(number - 1)), 0);
        }

        Simulation simulation = new Simulation(
                Hash.of("average").done(),
                protocol,
                quorum,
                drops.isEmpty(),
                names,
                spec.commandLine().getErr()::println);
        // Every party computes the same mean, so one copy is kept.
        AtomicReference<TensorMean.@Nullable Result> kept = new AtomicReference<>();
        simulation.run(
                party -> (sums, _) -> {
                    int site = names.indexOf(party.name());
                    Supplier<TensorMean.Part> own = () ->
                            new TensorMean.Part(whole[site], inputs.get(site).tensors());
                    mean.over(sums, "tensors", 0, new Federation(sums).everyone(), 0, own)
                            .ifPresent(kept::set);
                    return party;
                },
                drops,
                _ -> {});
        TensorMean.Result result = Objects.requireNonNull(kept.get());
        AtomicFile.write(out, new Safetensors(result.tensors(), sharedMetadata(inputs))::write);

        long values = specs.stream().mapToLong(TensorSpec::size).sum();
        Map<String, Object> report = new LinkedHashMap<>();
        report.put("protocol", protocol.toString());
        report.put("mode", simulation.mode((int) values).toString());
        report.put(
                "sites",
                result.contributors().stream()
                        .map(site -> names.indexOf(site.name()) + 1)
                        .sorted()
                        .toList());
        report.put("tensors", specs.size());
        report.put("parameters", values);
        report.put("out", out.toString());
        protocol.caveat().ifPresent(caveat -> report.put("note", caveat));
        spec.commandLine()
                .getOut()
                .println(
                        json
                                ? new JsonMapper().writeValueAsString(report)
                                : "Wrote %s: the mean of %d of %d files (%d values) under %s, %s mode.%s"
                                        .formatted(
                                                out,
                                                result.contributors().size(),
                                                files.size(),
                                                values,
                                                protocol,
                                                report.get("mode"),
                                                protocol.caveat()
                                                        .map(caveat -> " " + caveat)
                                                        .orElse("")));
        return 0;
    }

    private List<Safetensors> read() throws IOException {
        if (Files.isDirectory(out)) {
            throw new BadInput("--out " + out + " is a folder; name the file to write");
        }
        List<Safetensors> inputs = new ArrayList<>();
        for (Path file : files) {
            inputs.add(Safetensors.read(file));
            if (Files.exists(out) && Files.isSameFile(out, file)) {
                throw new BadInput("--out " + out + " is one of the inputs, which would be lost");
            }
            Optional<String> difference = TensorSpec.difference(
                    files.getFirst().toString(),
                    inputs.getFirst().specs(),
                    file.toString(),
                    inputs.getLast().specs());
            if (difference.isPresent()) {
                throw new BadInput(difference.get());
            }
        }
        return inputs;
    }

    /** Such as {@code format: pt}, which some readers insist on. What only some sites say stays with them. */
    private static Map<String, String> sharedMetadata(List<Safetensors> inputs) {
        Map<String, String> shared = new TreeMap<>(inputs.getFirst().metadata());
        inputs.forEach(input -> shared.entrySet().retainAll(input.metadata().entrySet()));
        return shared;
    }

    private String siteName(int number) {
        String file = String.valueOf(files.get(number - 1).getFileName()).replaceAll("\\p{Cc}", "?");
        return "site " + number + " (" + file.substring(0, Math.min(file.length(), 50)) + ")";
    }

    private long[] wholeWeights() {
        List<BigDecimal> given = weights.isEmpty() ? Collections.nCopies(files.size(), BigDecimal.ONE) : weights;
        if (given.size() != files.size()) {
            throw new BadInput("--weights has " + given.size() + " values for " + files.size() + " files");
        }
        if (given.stream().anyMatch(weight -> weight.signum() < 0 || Math.abs((long) weight.scale()) > 1000)) {
            throw new BadInput("--weights must not be negative, and must lie between 1e-1000 and 1e1000");
        }
        BigDecimal largest = IntStream.range(0, given.size())
                .filter(i -> !drop.contains(i + 1))
                .mapToObj(given::get)
                .max(Comparator.naturalOrder())
                .orElse(BigDecimal.ONE);
        if (largest.signum() == 0) {
            throw new BadInput("--weights are zero for every site that takes part");
        }
        int decimals = given.stream().mapToInt(BigDecimal::scale).max().orElseThrow();
        int shift = Math.min(decimals, WEIGHT_DIGITS - largest.precision() + largest.scale());
        return given.stream()
                .mapToLong(weight -> weight.scaleByPowerOfTen(shift)
                        .setScale(0, RoundingMode.HALF_EVEN)
                        .longValue())
                .toArray();
    }
}
