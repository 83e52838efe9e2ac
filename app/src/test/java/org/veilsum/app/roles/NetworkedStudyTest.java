package org.veilsum.app.roles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.veilsum.app.roles.Consortium.SITES;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsum.app.link.MockProxy;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Whole studies over loopback, and what happens to them in the field. */
class NetworkedStudyTest {
    private static final List<String> THREE = SITES.subList(0, 3);

    @TempDir
    Path root;

    private Consortium all;

    @BeforeEach
    void enrol() throws IOException {
        all = new Consortium(root, SITES);
    }

    @AfterEach
    void stop() {
        all.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"threshold-lattice", "functional", "threshold-paillier", "two-server", "enclave"})
    void everyProtocolGivesTheModelOfSimulate(String protocol) throws IOException {
        all.set("protocol.name=" + protocol);
        List<Run> others = new ArrayList<>();
        Object[] options = {};
        switch (protocol) {
            case "threshold-paillier" -> {
                all.add(List.of("dealer"));
                all.start("lead").exits(2).says("needs --deal");
                all.start("dealer", "--out", root.resolve("deal")).exits(0);
                options = new Object[] {"--deal", root.resolve("deal")};
                all.start("lead", options, "--set=training.rounds=4").exits(2).says("another study");
            }
            case "two-server" -> {
                all.start("lead").exits(2).says("the roster has no helper");
                all.add(List.of("helper"));
                others.add(all.start("helper").says("Made this study's master key"));
                assertThat(masterKeys())
                        .singleElement()
                        .satisfies(file -> assertThat(Files.getPosixFilePermissions(file))
                                .isEqualTo(PosixFilePermissions.fromString("rw-------")));
            }
            case "enclave" -> {
                all.add(List.of("enclave"));
                all.start("enclave").exits(2).says("not an SGX enclave");
                Run enclave = all.start("enclave", "--simulated").says("Waiting for the coordinator");
                refuseSimulatedEnclave();
                others.add(enclave);
            }
            default -> {}
        }
        all.approve(SITES);
        Run lead = all.finish(SITES, options);
        others.forEach(other -> other.exits(0));

        Path expected = all.simulated(SITES);
        SITES.forEach(site -> assertThat(all.model(site)).hasSameBinaryContentAs(expected));
        if (others.isEmpty()) {
            assertThat(all.model("lead")).hasSameBinaryContentAs(expected);
        } else {
            assertThat(all.results("lead")).doesNotExist();
        }
        if (protocol.equals("two-server")) {
            assertThat(masterKeys()).isEmpty();
        }
        if (protocol.equals("enclave")) {
            assertThat(lead.out()).contains("simulated");
            assertThat(others.getFirst().out()).contains("simulated");
            assertThat(all.dir("enclave").resolve("state.db")).doesNotExist();
            Files.delete(all.results("north").resolve("summary.json"));
            assertThat(all.start("north").exits(0).out()).contains("simulated");
            assertThat(all.results("north").resolve("summary.json")).content().contains("simulated");
            Run.start("status", "--dir", all.dir("east")).exits(0).says("simulated");
        }
        Run.start("audit", "verify", "--dir", all.dir("north")).exits(0).says("intact");
        assertThat(all.audit("north", "release"))
                .hasSameSizeAs(all.audit("lead", "release"))
                .isNotEmpty();
    }

    private void refuseSimulatedEnclave() throws IOException {
        Run.start("approve", "--dir", all.dir("north"), all.study()).exits(3).says("no measurement is trusted");
        for (String site : SITES) {
            all.policy(site, "enclave: {measurements: [" + "ab".repeat(32) + "]}");
        }
        all.approve(SITES);
        Run lead = all.start("lead").says("Listening");
        all.start(SITES).forEach(site -> site.exits(3).says("policy does not allow that"));
        lead.kill();
        assertThat(all.audit("north", "release")).isEmpty();
        for (String site : SITES) {
            all.policy(site, "enclave: {allow_simulated: true}");
        }
    }

    private List<Path> masterKeys() throws IOException {
        try (Stream<Path> files = Files.list(all.dir("helper"))) {
            return files.filter(file -> file.getFileName().toString().startsWith("master-key"))
                    .toList();
        }
    }

    @Test
    void partiesWaitAndSayForWhom() throws Exception {
        all.approve(SITES);
        List<Run> early = all.start(THREE);
        Run north = early.getFirst().says("Waiting for the coordinator");
        assertThat(get(north, "/health").statusCode()).isEqualTo(503);
        all.start("north").exits(2).says("in use by another veilsum command");

        Run lead = all.start("lead", "--absence", "0s").says("Waiting for west (not connected yet).");
        Run.until(
                () -> Run.start("status", "--dir", all.dir("lead"))
                        .exits(0)
                        .out()
                        .contains("Waiting for west ("),
                lead::said);
        assertThat(get(north, "/health").statusCode()).isEqualTo(200);
        assertThat(get(lead, "/status").body()).contains("\"awaited\" : [ \"west\" ]");
        assertThat(get(lead, "/metrics").body())
                .contains(
                        "veilsum_connected{peer=\"west\"} 0",
                        "veilsum_connected{peer=\"east\"} 1",
                        "veilsum_sums_total 0");
        assertThat(lead.said()).containsOnlyOnce("Waiting for west (");

        all.start("west").exits(0);
        early.forEach(site -> site.exits(0));
        lead.exits(0);
        assertThat(all.model("west")).hasSameBinaryContentAs(all.simulated(SITES));
        Run.start("status", "--dir", all.dir("lead"), "--json").exits(0).says("\"state\" : \"finished\"");
    }

    private static HttpResponse<String> get(Run party, String path) throws IOException, InterruptedException {
        try (HttpClient client = HttpClient.newHttpClient()) {
            URI page = URI.create(party.find("Status: (\\S+)/status") + path);
            return client.send(HttpRequest.newBuilder(page).build(), HttpResponse.BodyHandlers.ofString());
        }
    }

    @Test
    void twoOfSevenNeverArriveAndAreWaitedForOnce() throws IOException {
        all.add(List.of("hill", "lake", "port"));
        all.set("protocol.dropouts=continue");
        List<String> five = List.of("east", "hill", "north", "south", "west");
        all.approve(five);
        Run lead = all.finish(five, "--absence", "3s");

        assertThat(lead.said().substring(lead.said().indexOf("Made new keys"))).doesNotContain("Waiting for");
        assertThat(rounds("lead")).hasSize(3).containsOnly(five);
        assertThat(all.model("hill")).hasSameBinaryContentAs(all.simulated(five));
    }

    @Test
    void siteThatDiesIsWaitedForOnceUnderContinue() throws IOException {
        all.set("protocol.dropouts=continue", "training.rounds=12", "model.type=mlp");
        all.approve(SITES);
        Run lead = all.start("lead", "--absence", "3s").says("Listening");
        List<Run> sites = all.start(SITES);
        lead.says("Round 1:");
        sites.getLast().kill();

        lead.exits(0);
        assertThat(rounds("lead").getLast()).containsExactlyInAnyOrderElementsOf(THREE);
        assertThat(lead.said().substring(lead.said().indexOf("Lost west"))).containsOnlyOnce("Waiting for west");
    }

    @Test
    void fifthSiteJoinsARunningStudy() throws IOException {
        all.set("protocol.dropouts=continue", "training.rounds=12", "model.type=mlp");
        all.approve(SITES);
        Run lead = all.start("lead").says("Listening");
        List<Run> first = all.start(SITES);
        lead.says("Round 1:");
        Run.start("enrol", "renew", "--dir", all.dir("lead")).exits(2).says("Stop that one first");
        lead.kill();
        first.forEach(Run::kill);
        String keys = Files.readString(all.dir("north").resolve("keys.json"));

        all.add(List.of("hill"));
        all.start("north").exits(3).says("has not approved");
        List<String> five = List.of("east", "hill", "north", "south", "west");
        all.approve(five);
        all.finish(five);

        assertThat(all.dir("north").resolve("keys.json")).hasContent(keys);
        assertThat(rounds("hill").getFirst()).containsExactlyInAnyOrderElementsOf(SITES);
        assertThat(rounds("hill").getLast()).isEqualTo(five);
        assertThat(all.model("hill")).hasSameBinaryContentAs(all.model("north"));
    }

    @Test
    void privateStudyResumesWithinItsBudgetAndASecondIsRefused() throws IOException {
        all.set(
                "privacy={epsilon: 8, delta: 1.0e-5}",
                "training.algorithm=fedsgd",
                "training.rounds=8",
                "protocol.dropouts=wait");
        all.approve(SITES);
        Run lead = all.start("lead").says("Listening");
        List<Run> sites = new ArrayList<>(all.start(SITES));
        lead.says("Round 1:");
        sites.removeLast().kill();
        sites.add(all.start("west"));
        sites.forEach(site -> site.exits(0));
        lead.exits(0);
        assertThat(all.model("west")).hasSameBinaryContentAs(all.model("lead"));

        all.set("name=second", "privacy={epsilon: 1, delta: 1.0e-5}", "training.algorithm=fedsgd");
        all.approve(SITES);
        int releases = all.audit("north", "release").size();
        all.start("lead").says("Listening");
        all.start(SITES).forEach(site -> site.exits(2).says("past the site's limit"));
        assertThat(all.audit("north", "release")).hasSize(releases);
    }

    @Test
    void siteReachesTheCoordinatorThroughAProxy() {
        all.approve(List.of("north"));
        Run lead = all.start("lead").says("Listening");
        try (MockProxy proxy = new MockProxy()) {
            proxy.leadTo(all.relay.address().port());
            proxy.requireLogin("it", "secret");
            proxy.failWith("502 Bad Gateway");
            Run north = all.start("north", "--proxy", "http://it:secret@" + proxy.address())
                    .says("502");
            proxy.recover();
            lead.says("Connected with north");
            assertThat(north.said()).doesNotContain("secret");
        }
    }

    @Test
    void coordinatorGivesUpWhenAsked() {
        all.start("lead", "--give-up", "1s").exits(3).says("gave up").says("east, north, south, west");
        Run.start("status", "--dir", all.dir("lead")).exits(0).says("failed");
    }

    private List<List<String>> rounds(String party) throws IOException {
        return JsonMapper.shared()
                .readTree(Files.readString(all.results(party).resolve("summary.json")))
                .path("rounds")
                .valueStream()
                .map(round -> round.path("sites")
                        .valueStream()
                        .map(JsonNode::asString)
                        .toList())
                .toList();
    }
}
