package org.veilsum.app.study;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.veilsum.app.external.ExternalSimulation;
import org.veilsum.app.external.ExternalTexts;
import org.veilsum.app.ledger.PayerOption;
import org.veilsum.learning.BadInput;
import org.veilsum.learning.metrics.Scores;
import org.veilsum.learning.table.Spelling;
import org.veilsum.protocol.Abort;
import org.veilsum.study.Plan;
import org.veilsum.study.SiteData;
import org.veilsum.study.file.Study;
import org.veilsum.study.file.StudyFile;
import org.veilsum.study.folder.ResultFolder;
import org.veilsum.study.results.Summary;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code veilsum simulate}. */
@Command(name = "simulate", description = "Run a whole study in one process, with real cryptography.")
public final class SimulateCommand implements Callable<Integer> {
    private static final Pattern DROP = Pattern.compile("(.+)@([1-9]\\d{0,8})");

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "STUDY", description = "The study file.")
    private Path studyFile;

    @Option(
            names = "--site",
            required = true,
            paramLabel = "NAME=TRAIN[,TEST]",
            description = {
                "A site and its files. With no TEST it holds out a seeded share of its rows (split.test).",
                "For an external model: NAME=FOLDER, where the site meets its trainer."
            })
    private List<String> siteOptions;

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "The folder for the results.")
    private Path out;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "Override a key of the study file.")
    private List<String> settings = new ArrayList<>();

    @Option(
            names = "--drop",
            paramLabel = "NAME@ROUND",
            description = "That site vanishes before that round, and the study goes on without it.")
    private List<String> dropOptions = new ArrayList<>();

    @Option(names = "--json", description = "Print summary.json in place of the text.")
    private boolean json;

    @Mixin
    private PayerOption payer;

    @Override
    public Integer call() throws IOException, Abort {
        List<String> overrides = new ArrayList<>(settings);
        if (!dropOptions.isEmpty()) {
            overrides.add("protocol.dropouts=continue");
        }
        Study study = StudyFile.read(studyFile, overrides);
        List<SiteFiles> sites = siteOptions.stream().map(SiteFiles::parse).toList();
        Map<String, Integer> drops = drops(study, names(sites));
        if (study.isExternal()) {
            return external(Plan.load(study, studyFile), sites, drops);
        }
        var simulated = new SimulatedStudy(Plan.load(study, studyFile), sites.size());
        PrintWriter err = spec.commandLine().getErr();
        err.println("Reading the files of " + sites.size() + " sites.");
        var data = SiteFiles.load(study, sites, err::println);
        ResultFolder folder = ResultFolder.open(out);

        SimulatedStudy.Result result = simulated.run(data, drops, payer.folder(), err);
        folder.write(result.outcome(), result.protection(), result.setting());
        print(result, data, spec.commandLine().getOut());
        return 0;
    }

    private int external(Plan plan, List<SiteFiles> sites, Map<String, Integer> drops) throws IOException, Abort {
        Map<String, Path> folders = new LinkedHashMap<>();
        for (SiteFiles site : sites) {
            if (site.test().isPresent()) {
                throw new BadInput("an external study reads no files: write --site " + site.name()
                        + "=FOLDER, for the folder in which that site meets its trainer");
            }
            folders.put(site.name(), site.train());
        }
        PrintWriter err = spec.commandLine().getErr();
        PrintWriter text = spec.commandLine().getOut();
        var result = new ExternalSimulation(plan, folders.keySet(), payer.folder(), err::println)
                .serve(folders, drops, ResultFolder.open(out), err);
        if (json) {
            text.print(new String(result.outcome().summary(result.protection()), StandardCharsets.UTF_8));
        } else {
            ExternalTexts.print(result.outcome(), result.protection(), out, text);
        }
        return 0;
    }

    private void print(SimulatedStudy.Result result, Map<String, SiteData> data, PrintWriter text) {
        if (json) {
            text.print(new String(Summary.of(result.outcome(), result.protection()), StandardCharsets.UTF_8));
            return;
        }
        Texts.training(result.outcome(), result.protection(), text);
        SequencedMap<String, Scores> lines = new LinkedHashMap<>();
        lines.put("all sites", result.outcome().test());
        text.flush();
        List.copyOf(result.bySite().entrySet()).parallelStream()
                .map(site -> Texts.compare(
                        "  " + site.getKey(), site.getValue(), Objects.requireNonNull(data.get(site.getKey()))))
                .forEachOrdered(lines::putAll);
        Texts.scores("Scored at", lines, text);
        text.println("The results are in " + out + ".");
    }

    private static Set<String> names(List<SiteFiles> sites) {
        Set<String> names = new HashSet<>();
        for (SiteFiles site : sites) {
            if (!names.add(site.name())) {
                throw new BadInput("two sites are named " + Spelling.quote(site.name()));
            }
        }
        return names;
    }

    private Map<String, Integer> drops(Study study, Set<String> names) {
        Map<String, Integer> drops = new HashMap<>();
        for (String option : dropOptions) {
            Matcher drop = DROP.matcher(option);
            String place = "--drop " + Spelling.quote(option);
            if (!drop.matches()) {
                throw new BadInput(place + ": write NAME@ROUND with a round from 1, such as va@3");
            }
            if (!names.contains(drop.group(1))) {
                throw new BadInput(place + ": no site has that name." + Spelling.suggestion(drop.group(1), names));
            }
            if (study.training().algorithm() == Study.Algorithm.NEWTON) {
                throw new BadInput(place + ": newton keeps one set of sites, since sums over two sets would give away"
                        + " their difference. "
                        + (study.task() == Study.Task.SURVIVAL
                                ? "A survival study has no other algorithm."
                                : "Add --set training.algorithm=fedavg."));
            }
            drops.merge(drop.group(1), Integer.parseInt(drop.group(2)), Math::min);
        }
        return drops;
    }
}
