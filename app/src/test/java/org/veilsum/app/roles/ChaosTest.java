package org.veilsum.app.roles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.veilsum.app.roles.Consortium.SITES;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.veilsum.app.Protocols;
import org.veilsum.app.local.Simulation;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.Cohort;
import org.veilsum.protocol.Mode;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.Program;
import org.veilsum.protocol.Quorum;
import org.veilsum.protocol.Request;
import org.veilsum.protocol.SecureSum;
import org.veilsum.protocol.Sum;
import org.veilsum.protocol.Terms;
import org.veilsum.study.Plan;
import org.veilsum.study.SiteData;
import org.veilsum.study.StudyProgram;
import org.veilsum.study.file.StudyFile;
import org.veilsum.study.folder.ResultFolder;
import org.veilsum.study.report.Setting;
import org.veilsum.study.results.Outcome;
import org.veilsum.study.results.Protection;

/**
 * Kills parties outright and cuts links at seeded points. For the long form, set {@code veilsum.chaos.faults}: it goes
 * through every protocol, with each setting of {@code dropouts}, until it has caused so many.
 */
class ChaosTest {
    private static final List<String> PROTOCOLS = List.of(System.getProperty(
                    "veilsum.chaos.protocols", "threshold-lattice,two-server,functional,enclave,threshold-paillier")
            .split(",", -1));
    private static final String CUT = "a link";

    @TempDir
    Path root;

    private final Random random = new Random(Long.getLong("veilsum.chaos.seed", 1));
    private final SortedMap<String, Integer> caused = new TreeMap<>();

    @Test
    @Timeout(value = 2, unit = TimeUnit.HOURS)
    void everyRunEndsWithTheModelOfItsRecordedContributors() throws Exception {
        int wanted = Integer.getInteger("veilsum.chaos.faults", 8);
        for (int study = 0; study < 2 || total() < wanted; study++) {
            String protocol = PROTOCOLS.get(study / 2 % PROTOCOLS.size());
            String dropouts = study % 2 == 0 ? "wait" : "continue";
            try (Consortium all = new Consortium(Files.createDirectory(root.resolve("study-" + study)), SITES)) {
                all.set(
                        "protocol.name=" + protocol,
                        "protocol.dropouts=" + dropouts,
                        "model.type=mlp",
                        "training.rounds=15");
                new Trial(all, protocol, dropouts.equals("wait")).run(Math.min(wanted / 2, 11));
            }
            System.out.println(protocol + ", " + dropouts + ": right after " + total() + " faults in all " + caused);
        }
    }

    private int total() {
        return caused.values().stream().mapToInt(Integer::intValue).sum();
    }

    private final class Trial {
        private final Consortium all;
        private final boolean waits;
        private final Map<String, Object[]> options = new LinkedHashMap<>();
        private final Map<String, Run> running = new LinkedHashMap<>();
        private final Deque<String> victims = new ArrayDeque<>();
        private final List<String> servers = new ArrayList<>();

        Trial(Consortium all, String protocol, boolean waits) throws IOException {
            this.all = all;
            this.waits = waits;
            Object[] deal = {};
            if (protocol.equals("threshold-paillier")) {
                all.add(List.of("dealer"));
                all.start("dealer", "--out", all.dir("deal")).exits(0);
                deal = new Object[] {"--deal", all.dir("deal")};
            } else if (protocol.equals("two-server") || protocol.equals("enclave")) {
                servers.add(protocol.equals("enclave") ? "enclave" : "helper");
                all.add(servers);
                options.put(
                        servers.getFirst(), protocol.equals("enclave") ? new Object[] {"--simulated"} : new Object[0]);
            }
            options.put("lead", new Object[] {"--absence", "0.5s", deal});
            for (String site : SITES) {
                all.policy(site, "enclave: {allow_simulated: true}");
                options.put(site, new Object[0]);
            }
            all.approve(SITES);
        }

        void run(int faults) throws Exception {
            List<String> plan = new ArrayList<>(servers);
            while (plan.size() < faults) {
                plan.addAll(List.of("lead", CUT, SITES.get(random.nextInt(SITES.size())), CUT));
            }
            Collections.shuffle(plan.subList(0, faults), random);
            victims.addAll(plan.subList(0, faults));
            for (String party : options.keySet()) {
                start(party);
            }
            while (!victims.isEmpty() && strike(victims.removeFirst())) {
                running.values().stream().filter(Run::isOver).forEach(run -> run.exits(0));
            }
            Run.until(lead()::isOver, this::transcript);
            lead().exits(0);
            check();
        }

        private Run lead() {
            return running.get("lead");
        }

        /** Only a party that is yet to be killed needs a process of its own. */
        private void start(String party) throws IOException {
            Object[] command = all.command(party, options.get(party));
            running.put(party, all.watch(victims.contains(party) ? Run.process(command) : Run.start(command)));
        }

        /** Strikes a few sums on, or while the last fault is still being repaired. False if the study is over. */
        private boolean strike(String victim) throws IOException {
            int sums = all.audit("lead", "release").size() + random.nextInt(4);
            Run.until(() -> lead().isOver() || all.audit("lead", "release").size() >= sums, this::transcript);
            if (!victim.equals(CUT)) {
                running.get(victim).says("Status: ");
            }
            LockSupport.parkNanos(random.nextLong(60_000_000));
            if (lead().isOver()) {
                return false;
            }
            if (!victim.equals(CUT)) {
                running.get(victim).kill();
                start(victim);
            } else if (random.nextBoolean()) {
                all.relay.cut();
            } else {
                all.relay.cutAfter(random.nextLong(20_000));
            }
            caused.merge(SITES.contains(victim) ? "site" : victim, 1, Integer::sum);
            return true;
        }

        private void check() throws Exception {
            Path expected = replayInTheClear();
            int finished = 0;
            for (String site : SITES) {
                // Under continue, a site that is away at the end is left without results.
                if (waits || Files.exists(all.model(site))) {
                    running.get(site).exits(0);
                    assertThat(all.model(site)).as(transcript()).hasSameBinaryContentAs(expected);
                    finished++;
                }
            }
            assertThat(finished).isGreaterThanOrEqualTo(3);
            servers.forEach(server -> running.get(server).exits(0));
            if (servers.isEmpty()) {
                assertThat(all.model("lead")).hasSameBinaryContentAs(expected);
            }
            if (waits) {
                assertThat(expected).hasSameBinaryContentAs(all.simulated(SITES));
            }
            running.keySet()
                    .forEach(party -> Run.start("audit", "verify", "--dir", all.dir(party))
                            .exits(0));
        }

        /** Runs the study in one process, with each sum over the sites that the coordinator's audit log gives for it. */
        private Path replayInTheClear() throws IOException, Abort {
            Map<Integer, List<PartyId>> recorded = new HashMap<>();
            all.audit("lead", "release")
                    .forEach(entry -> recorded.put(
                            entry.path("sum").asInt(),
                            entry.path("sites")
                                    .valueStream()
                                    .map(name -> PartyId.site(name.asString()))
                                    .toList()));
            Plan plan = new Plan(StudyFile.read(all.dir("study.yaml"), all.settings()), Optional.empty());
            Function<PartyId, Program<Outcome>> programs = party -> (sums, checkpoint) -> new StudyProgram(
                            plan,
                            party,
                            Optional.of(party)
                                    .filter(PartyId::isSite)
                                    .map(site -> SiteData.load(
                                            plan.study(), all.rows(site.name()), Optional.empty(), _ -> {})),
                            _ -> {})
                    .run(new AsRecorded(sums, recorded, new AtomicInteger()), checkpoint);
            Quorum quorum = Quorum.of(SITES.size(), OptionalInt.empty(), 3);
            Outcome outcome = new Simulation(
                            plan.digest(), Protocols.Choice.of("plain", "auto", ""), quorum, waits, SITES, _ -> {})
                    .run(programs, Map.of(), _ -> {})
                    .firstEntry()
                    .getValue();
            ResultFolder.open(all.dir("replayed"))
                    .write(
                            outcome,
                            new Protection(Mode.DIRECT, Optional.empty()),
                            new Setting(outcome.testSites(), Collections.emptySortedMap(), true));
            return all.dir("replayed").resolve("model.safetensors");
        }

        private String transcript() {
            return running.entrySet().stream()
                    .map(party ->
                            "\n== " + party.getKey() + "\n" + party.getValue().said())
                    .collect(Collectors.joining());
        }
    }

    /** A sum that the log does not hold was called off. */
    private record AsRecorded(SecureSum sums, Map<Integer, List<PartyId>> recorded, AtomicInteger count)
            implements SecureSum {
        @Override
        public Terms terms() {
            return sums.terms();
        }

        @Override
        public Optional<Sum> sum(Request request, Supplier<int[]> input) throws Abort {
            List<PartyId> sites = recorded.get(count.incrementAndGet());
            return sites == null
                    ? Optional.empty()
                    : sums.sum(
                            new Request(request.label(), request.round(), request.length(), Cohort.exactly(sites)),
                            input);
        }

        @Override
        public void checkpoint(byte[] state) {
            sums.checkpoint(state);
        }
    }
}
