package org.veilsum.app.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.veilsum.app.Browser;
import org.veilsum.app.link.Address;
import org.veilsum.app.link.Notice;
import org.veilsum.app.link.Traffic;
import org.veilsum.app.status.Monitor;
import org.veilsum.app.status.Status;
import org.veilsum.app.status.StatusServer;
import org.veilsum.protocol.Event;
import org.veilsum.protocol.PartyId;
import org.veilsum.study.file.Study;
import org.veilsum.study.results.Round;

/** The dashboard in Chromium, served on loopback from a monitor that the test feeds. */
@Tag("full")
class DashboardTest {
    private static final Browser BROWSER = new Browser();
    private static final PartyId SCRIPT = PartyId.site("<script>");
    private static final PartyId NORTH = PartyId.site("north");

    @AfterAll
    static void closeBrowser() {
        BROWSER.close();
    }

    private static Monitor monitor(PartyId self, Optional<Study.Privacy> budget, PartyId... peers) {
        return new Monitor(new Status.Subject(self, "heart", "1a2b-3c4d", "enclave"), List.of(peers), budget);
    }

    private static StatusServer show(Monitor monitor) throws IOException {
        var server = new StatusServer(Address.parse("127.0.0.1:0"), monitor::status);
        Dashboard.serve(server, monitor::status);
        BROWSER.open(server.url());
        return server;
    }

    @Test
    void itFollowsTheRunAndKeepsTheLastStateWhenThePartyEnds() throws IOException {
        Monitor monitor = monitor(PartyId.COORDINATOR, Optional.empty(), SCRIPT, NORTH);
        monitor.watch(() -> new TreeMap<>(Map.of(NORTH, new Traffic(true, 2_500_000, 1200))));
        try (var _ = show(monitor)) {
            assertThat(BROWSER.texts("#training figure")).isEmpty();

            for (int round = 1; round <= 1000; round++) {
                List<String> sites = round < 900 ? List.of("<script>", "north") : List.of("north");
                monitor.trained(new Round(round, sites, OptionalDouble.of(1.0 / round)));
            }
            monitor.accept(new Notice.Disconnected(SCRIPT, "<b>reset</b> by peer"));
            monitor.accept(new Event.Waiting(Set.of(SCRIPT)));
            BROWSER.await(".late");
            assertThat(BROWSER.texts("#parties td"))
                    .containsSequence("<script>", "late: <b>reset</b> by peer")
                    .containsSequence("north", "connected", "2.5 MB", "1.2 kB");
            assertThat(BROWSER.texts("#sites td")).containsSequence("<script>", "1–899");
            assertThat(BROWSER.evaluate("return document.querySelector('#training polyline').points.length"))
                    .isEqualTo(1000L);
            BROWSER.assertTidy();
            assertThat(BROWSER.evaluate("return fetch('/').then(page => page.headers.get('Content-Security-Policy'))"))
                    .asString()
                    .startsWith("default-src 'none'")
                    .doesNotContain("unsafe");
        }
        BROWSER.await("#silent");
        assertThat(BROWSER.texts(".late")).hasSize(1);
    }

    @Test
    void aSiteSeesItsPrivacySpentAndTheCaveat() throws IOException {
        var budget = new Study.Privacy(8, 1e-5, Study.PrivacyMode.RECORD, OptionalDouble.empty());
        Monitor monitor = monitor(SCRIPT, Optional.of(budget), PartyId.COORDINATOR);
        monitor.spending(() -> 2.5);
        monitor.caveat("The enclave is simulated.");
        try (var _ = show(monitor)) {
            assertThat(BROWSER.texts(".warning")).containsExactly("The enclave is simulated.");
            assertThat(BROWSER.texts(".subtitle").getFirst()).startsWith("At the site <script>,");
            assertThat(BROWSER.texts(".tiles dd")).containsSequence("2.50", "of 8, at delta 0.00001");
        }
    }
}
