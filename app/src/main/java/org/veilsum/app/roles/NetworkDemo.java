package org.veilsum.app.roles;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import org.veilsum.app.Main;
import org.veilsum.app.Protocols;
import org.veilsum.app.enrol.Fingerprint;
import org.veilsum.app.enrol.Roster;
import org.veilsum.app.store.Folder;
import org.veilsum.learning.BadInput;
import org.veilsum.protocol.Abort;
import org.veilsum.protocol.PartyId;
import org.veilsum.study.file.Study;
import org.veilsum.study.file.StudyFile;
import picocli.CommandLine.Model.CommandSpec;

/** Runs a study on loopback by the commands that hospitals use, with a process for each party. */
public final class NetworkDemo {
    private static final String STUDY = "study.yaml";

    private final Path root;
    private final Protocols.Choice protocol;
    private final PrintWriter err;
    private final Map<PartyId, Process> running = new ConcurrentHashMap<>();

    private NetworkDemo(Path root, Protocols.Choice protocol, PrintWriter err) {
        this.root = root;
        this.protocol = protocol;
        this.err = err;
    }

    /**
     * Prints what the first site prints, and leaves its results in {@code out}.
     *
     * @param sites each site's file, as text
     * @param source what the report says of where the data came from
     */
    public static void run(
            Study study, Map<String, String> sites, List<String> source, Optional<Path> out, CommandSpec spec)
            throws IOException, Abort {
        if (study.publicData().isPresent()) {
            throw new BadInput("demo --network takes no public_data");
        }
        Path root = Files.createTempDirectory("veilsum-demo");
        NetworkDemo demo = new NetworkDemo(
                root, Protocols.Choice.of(study), spec.commandLine().getErr());
        Thread onSignal = new Thread(demo::cleanUp);
        Runtime.getRuntime().addShutdownHook(onSignal);
        try {
            Files.writeString(root.resolve(STUDY), StudyFile.canonical(study));
            List<PartyId> ids = sites.keySet().stream().map(PartyId::site).toList();
            demo.enrol(ids);
            for (PartyId site : ids) {
                Files.writeString(demo.folder(site).resolve("rows.csv"), sites.get(site.name()));
            }
            demo.start(ids, source, out);
            demo.await();
            Files.readAllLines(demo.folder(ids.getFirst()).resolve("out.txt")).stream()
                    .map(line ->
                            out.isEmpty() && line.contains(root.toString()) ? "Add --out DIR to keep the model." : line)
                    .forEach(spec.commandLine().getOut()::println);
        } finally {
            demo.cleanUp();
            Runtime.getRuntime().removeShutdownHook(onSignal);
        }
    }

    private Path folder(PartyId party) {
        return root.resolve(party.name());
    }

    private void enrol(List<PartyId> sites) throws IOException {
        List<PartyId> others = new ArrayList<>(sites);
        others.addAll(protocol.members());
        if (protocol.protocol() == Protocols.ENCLAVE) {
            others.add(PartyId.ENCLAVE);
        }
        Path lead = folder(PartyId.COORDINATOR);
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
            here("enrol", "lead", "--dir", lead, "--address", "127.0.0.1:" + free.getLocalPort());
        }
        for (PartyId party : others) {
            here("enrol", "request", "--dir", folder(party), "--name", party);
            here("enrol", "sign", "--dir", lead, folder(party).resolve(party + ".request"));
        }
        Roster roster = Roster.in(lead);
        Fingerprint hash = Agreement.of(root.resolve(STUDY), List.of(), roster).hash();
        for (PartyId party : others) {
            here(
                    "enrol",
                    "pin",
                    "--dir",
                    folder(party),
                    lead.resolve("roster.json"),
                    "--fingerprint",
                    roster.fingerprint());
        }
        for (PartyId site : sites) {
            Files.writeString(folder(site).resolve("policy.yaml"), "enclave: {allow_simulated: true}\n");
            here("approve", "--dir", folder(site), root.resolve(STUDY), "--hash", hash);
        }
        err.println("Enrolled " + PartyId.names(others) + "; every site approved the study.");
    }

    private void start(List<PartyId> sites, List<String> source, Optional<Path> out) throws IOException {
        List<Object> coordinator =
                new ArrayList<>(List.of("--out", folder(PartyId.COORDINATOR).resolve("results")));
        switch (protocol.protocol()) {
            case TWO_SERVER -> apart(PartyId.HELPER, List.of());
            case ENCLAVE -> apart(PartyId.ENCLAVE, List.of("--simulated"));
            case THRESHOLD_PAILLIER -> {
                err.println("The dealer is making the key.");
                here("dealer", "--dir", folder(PartyId.DEALER), root.resolve(STUDY), "--out", root.resolve("deal"));
                coordinator.addAll(List.of("--deal", root.resolve("deal")));
            }
            default -> {}
        }
        apart(PartyId.COORDINATOR, coordinator);
        for (PartyId site : sites) {
            Path results = out.filter(_ -> site.equals(sites.getFirst()))
                    .orElse(folder(site).resolve("results"));
            List<Object> options =
                    new ArrayList<>(List.of("--train", folder(site).resolve("rows.csv"), "--out", results));
            source.forEach(sentence -> options.add("--demo-source=" + sentence));
            apart(site, options);
        }
    }

    /** Runs a short command in this process. */
    private void here(Object... words) {
        StringWriter said = new StringWriter();
        PrintWriter both = new PrintWriter(said);
        if (Main.run(both, both, Arrays.stream(words).map(String::valueOf).toArray(String[]::new)) != 0) {
            throw new BadInput(said.toString().strip().replaceFirst("^veilsum: ", ""));
        }
    }

    private void apart(PartyId party, List<Object> options) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-modules=jdk.incubator.vector",
                "--enable-native-access=ALL-UNNAMED",
                "-XX:+UseSerialGC",
                // Five processes share the cores, and end before the optimising compiler would pay.
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                party.role().name().toLowerCase(Locale.ROOT),
                "--dir",
                folder(party).toString(),
                root.resolve(STUDY).toString()));
        options.forEach(option -> command.add(option.toString()));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectOutput(folder(party).resolve("out.txt").toFile());
        builder.environment().remove("VEILSUM_PROXY");
        Process process = builder.start();
        running.put(party, process);
        err.println("Started " + party + " as process " + process.pid() + ".");
    }

    /** Shows the coordinator's progress and anyone's complaint, until all have finished or one has failed. */
    private void await() throws Abort {
        BlockingQueue<PartyId> ended = new LinkedBlockingQueue<>();
        running.forEach((party, process) -> Thread.ofPlatform().daemon().start(() -> {
            process.errorReader(StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("WARNING") && !line.contains(root.toString()))
                    .filter(line -> !party.isSite() || line.startsWith("veilsum: "))
                    .forEach(line -> err.println("[" + party + "] " + line));
            ended.add(party);
        }));
        try {
            for (int left = running.size(); left > 0; left--) {
                PartyId party = ended.take();
                if (Objects.requireNonNull(running.get(party)).waitFor() != 0) {
                    throw new Abort(Abort.Reason.STOPPED, party + " could not finish");
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Abort(Abort.Reason.STOPPED, "interrupted");
        }
    }

    private synchronized void cleanUp() {
        running.values().forEach(process -> process.toHandle().destroyForcibly());
        running.values().forEach(process -> process.onExit().join());
        try {
            Folder.delete(root);
        } catch (IOException e) {
            err.println(root + " could not be removed: " + e.getMessage());
        }
    }
}
