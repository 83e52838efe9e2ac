package org.veilsum.app.roles;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.veilsum.app.link.Relay;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Some hospitals and a lead, set up by their own commands. The published address is a relay, which tests can cut. */
public final class Consortium implements AutoCloseable {
    static final List<String> SITES = List.of("north", "east", "south", "west");

    private static final String STUDY = """
            name: trial
            task: binary
            label: ill
            columns: {age: number, dose: number, ward: [a, b, c], ill: [no, yes]}
            training: {algorithm: fedavg, rounds: 3}
            """;

    final Relay relay = new Relay();
    private final Path root;
    private final List<String> parties = new ArrayList<>();
    private final List<Run> started = new ArrayList<>();
    private final int port;
    private List<String> settings = List.of();
    private String fingerprint;

    public Consortium(Path root, List<String> names) throws IOException {
        this.root = root;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
            port = free.getLocalPort();
        }
        relay.leadTo(port);
        Files.writeString(root.resolve("study.yaml"), STUDY);
        Run.start("enrol", "lead", "--dir", dir("lead"), "--address", relay.address())
                .exits(0);
        add(names);
    }

    public Path dir(String party) {
        return root.resolve(party);
    }

    public void add(List<String> names) throws IOException {
        for (String name : names) {
            Run.start("enrol", "request", "--dir", dir(name), "--name", name).exits(0);
            Files.writeString(rows(name), table(name));
        }
        parties.addAll(names);
        lead("sign", names.stream().map(this::request).toArray());
        pin(parties);
    }

    public Path request(String name) {
        return dir(name).resolve(name + ".request");
    }

    /** Changes the roster. */
    public void lead(Object... command) {
        fingerprint = Run.start("enrol", command, "--dir", dir("lead")).exits(0).find("Roster fingerprint: (\\S+)");
    }

    public String fingerprint() {
        return fingerprint;
    }

    public Path roster() {
        return dir("lead").resolve("roster.json");
    }

    public void pin(List<String> names) {
        names.forEach(name -> Run.start("enrol", "pin", "--dir", dir(name), roster(), "--fingerprint", fingerprint)
                .exits(0));
    }

    Path rows(String site) {
        return root.resolve(site + ".csv");
    }

    private static String table(String site) {
        Random random = new Random(site.hashCode());
        StringBuilder text = new StringBuilder("age,dose,ward,ill\n");
        for (int row = 60 + random.nextInt(40); row > 0; row--) {
            int age = 30 + random.nextInt(50);
            int dose = random.nextInt(400);
            boolean ill = (age - 55) / 15.0 - (dose - 200) / 150.0 + random.nextGaussian() > 0;
            text.append(age + "," + dose / 100 + "." + dose % 100 + "," + "abc".charAt(random.nextInt(3)) + ","
                    + (ill ? "yes" : "no") + "\n");
        }
        return text.toString();
    }

    /** Settings for every command from now on. */
    void set(String... keys) {
        settings = List.of(keys);
    }

    List<String> settings() {
        return settings;
    }

    Object[] study() {
        return Stream.concat(
                        Stream.of(root.resolve("study.yaml")), settings.stream().map(key -> "--set=" + key))
                .toArray();
    }

    String hash() {
        return Run.start("approve", "--dir", dir("lead"), study()).exits(0).find("Study hash: (\\S+)");
    }

    void approve(List<String> sites) {
        String hash = hash();
        sites.forEach(site -> Run.start("approve", "--dir", dir(site), study(), "--hash", hash)
                .exits(0));
    }

    void policy(String site, String yaml) throws IOException {
        Files.writeString(dir(site).resolve("policy.yaml"), yaml);
    }

    Path results(String party) {
        return dir(party).resolve("results");
    }

    Path model(String party) {
        return results(party).resolve("model.safetensors");
    }

    /** The command that runs this party. */
    Object[] command(String party, Object... options) {
        Object[] own = switch (party) {
            case "lead" -> new Object[] {"coordinator", "--listen", "127.0.0.1:" + port, "--out", results(party)};
            case "helper", "enclave", "dealer" -> new Object[] {party};
            default -> new Object[] {"site", "--train", rows(party), "--out", results(party)};
        };
        return new Object[] {own, "--dir", dir(party), study(), options};
    }

    Run start(String party, Object... options) {
        return watch(Run.start(command(party, options)));
    }

    List<Run> start(List<String> sites) {
        return sites.stream().map(site -> start(site)).toList();
    }

    Run watch(Run run) {
        started.add(run);
        return run;
    }

    /** Runs the coordinator and these sites to the end. */
    Run finish(List<String> sites, Object... options) {
        Run lead = start("lead", options).says("Listening");
        start(sites).forEach(site -> site.exits(0));
        return lead.exits(0);
    }

    /** The model that {@code simulate} makes of the same study at these sites, in the clear. */
    Path simulated(List<String> sites) {
        Path out = root.resolve("simulated");
        Object[] files =
                sites.stream().map(site -> "--site=" + site + "=" + rows(site)).toArray();
        Run.start("simulate", study(), "--set=protocol.name=plain", files, "--out", out)
                .exits(0);
        return out.resolve("model.safetensors");
    }

    /** A party's audit entries of one kind, as far as they are written. */
    List<JsonNode> audit(String party, String event) {
        try {
            return Files.readAllLines(dir(party).resolve("audit.log")).stream()
                    .filter(line -> line.endsWith("\"}") && line.contains("\"event\":\"" + event + "\""))
                    .map(JsonMapper.shared()::readTree)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits until the coordinator has promised so many sums in all. */
    void awaitSums(int count, Run lead) {
        Run.until(() -> lead.isOver() || audit("lead", "release").size() >= count, lead::said);
    }

    @Override
    public void close() {
        started.forEach(Run::kill);
        relay.close();
    }
}
