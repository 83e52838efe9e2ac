package org.veilsum.app.study;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.veilsum.app.ledger.PayerOption;
import org.veilsum.app.roles.NetworkDemo;
import org.veilsum.learning.BadInput;
import org.veilsum.learning.metrics.Scores;
import org.veilsum.protocol.Abort;
import org.veilsum.study.Plan;
import org.veilsum.study.SiteData;
import org.veilsum.study.Solo;
import org.veilsum.study.file.Study;
import org.veilsum.study.folder.ResultFolder;
import org.veilsum.study.results.Json;
import org.veilsum.study.results.Summary;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code veilsum demo}. */
@Command(
        name = "demo",
        description = "Train on bundled real data at four sites, and compare with pooling it and with each site alone.")
public final class DemoCommand implements Callable<Integer> {
    private static final int JSON_VERSION = 1;

    @Spec
    private CommandSpec spec;

    @Option(names = "--out", paramLabel = "DIR", description = "A folder for the results. Default: none are written.")
    private @Nullable Path out;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "Override a key of the demo's study file.")
    private List<String> settings = new ArrayList<>();

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    @Option(names = "--network", description = "Run each party as its own process, over mutual TLS on loopback.")
    private boolean network;

    @Option(
            names = "--ledger",
            paramLabel = "URL",
            description = "Keep the study's record on the chain of this Ethereum node, where it is public for ever.")
    private @Nullable String ledger;

    @Mixin
    private PayerOption payer;

    @Override
    public Integer call() throws IOException, Abort {
        if (ledger != null) {
            // A local node makes a block only for a transaction, so a second confirmation might never come.
            settings.addAll(0, List.of("ledger.url=" + ledger, "ledger.confirmations=1"));
        }
        Study study = DemoData.study(settings);
        if (network) {
            if (study.ledger().isPresent()) {
                throw new BadInput("demo --network has no ledger; leave out --network");
            }
            if (json) {
                throw new BadInput("demo --network has no --json; with --out DIR it writes summary.json");
            }
            spec.commandLine().getOut().println(DemoData.CREDIT);
            NetworkDemo.run(
                    study, DemoData.files(), List.of(DemoData.CREDIT, DemoData.SPLIT), Optional.ofNullable(out), spec);
            return 0;
        }
        DemoData data = DemoData.load(study);
        var simulated = new SimulatedStudy(
                Plan.load(study, Path.of("demo")), data.sites().size());
        ResultFolder folder = out == null ? null : ResultFolder.open(out);

        SimulatedStudy.Result result = simulated.run(
                data.sites(), Map.of(), payer.folder(), spec.commandLine().getErr());
        if (folder != null) {
            List<String> source = List.of(DemoData.CREDIT, DemoData.SPLIT);
            folder.write(result.outcome(), result.protection(), result.setting().withSource(source));
        }
        Scores pooled = Solo.run(study, data.pooled()).test();
        SequencedMap<String, Scores> alone = new LinkedHashMap<>();
        for (var site : data.sites().entrySet()) {
            var own = new SiteData(site.getValue().train(), data.pooled().test(), 0);
            alone.put(site.getKey(), Solo.run(study, own).test());
        }

        PrintWriter text = spec.commandLine().getOut();
        if (json) {
            text.print(json(pooled, alone, result));
        } else {
            print(data, pooled, alone, result, text);
        }
        return 0;
    }

    private void print(
            DemoData data, Scores pooled, Map<String, Scores> alone, SimulatedStudy.Result result, PrintWriter text) {
        text.println(DemoData.CREDIT);
        text.println(DemoData.SPLIT);
        text.println();
        Texts.training(result.outcome(), result.protection(), text);
        SequencedMap<String, Scores> lines = new LinkedHashMap<>();
        lines.put("pooled, with no protection", pooled);
        data.sites()
                .forEach(
                        (site, own) -> lines.put(site + " alone (" + own.train().count() + " rows)", alone.get(site)));
        lines.put("federated", result.outcome().test());
        Texts.scores("Trained", lines, text);
        text.println(out == null ? "Add --out DIR to keep the model." : "The results are in " + out + ".");
    }

    private static String json(Scores pooled, Map<String, Scores> alone, SimulatedStudy.Result result) {
        byte[] bytes = Json.object(JSON_VERSION, json -> {
            json.writeStringProperty("data", DemoData.CREDIT).writeStringProperty("split", DemoData.SPLIT);
            Summary.protection(json, result.outcome().design().study(), result.protection());
            Summary.scores(json.writeObjectPropertyStart("pooled"), pooled);
            json.writeEndObject().writeObjectPropertyStart("alone");
            alone.forEach((site, scores) -> {
                Summary.scores(json.writeObjectPropertyStart(site), scores);
                json.writeEndObject();
            });
            Summary.scores(
                    json.writeEndObject().writeObjectPropertyStart("federated"),
                    result.outcome().test());
            json.writeEndObject();
        });
        return new String(bytes, StandardCharsets.UTF_8);
    }
}
