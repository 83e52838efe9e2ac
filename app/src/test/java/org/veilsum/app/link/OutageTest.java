package org.veilsum.app.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Link;
import org.veilsum.protocol.channel.Patience;
import org.veilsum.protocol.testing.Subject;
import org.veilsum.protocol.testing.Trial;
import org.veilsum.protocol.testing.Workload;

class OutageTest extends Rig {
    private static final Limits IMPATIENT = QUICK.withTiming(Duration.ofMillis(100), Duration.ofSeconds(2));

    @Test
    void aSiteThatStartsFirstWaitsAndSaysWhyAndOutlastsARestart() throws Exception {
        CoordinatorLink first = hub();
        Address address = at(first);
        first.close();
        SpokeLink spoke = dial(A, address);
        assertThat(awaitNotice(atSpokes, "nothing is listening"))
                .isEqualTo(new Notice.Waiting(
                        "nothing is listening at " + address + "; the coordinator may not be up yet", false));
        for (int start = 0; start < 2; start++) {
            CoordinatorLink hub = hub(Issuer.STUDY.of(HUB), address.port());
            assertJoined(hub, A, spoke);
            assertTalk(hub, A, spoke);
            hub.close();
            assertThat(next(spoke)).isEqualTo(new Link.Left(HUB));
        }
    }

    @Test
    void aTakenPortIsExplained() throws Exception {
        int port = hub().port();
        assertThatThrownBy(() -> hub(Issuer.STUDY.of(HUB), port))
                .isInstanceOf(IOException.class)
                .hasMessage("cannot listen on 127.0.0.1:" + port + ": Address already in use");
    }

    @Test
    void aSiteWaitsOutAProxyThatAnswers502() throws Exception {
        CoordinatorLink hub = hub();
        MockProxy proxy = opened(new MockProxy());
        proxy.leadTo(hub.port());
        proxy.failWith("502 Bad Gateway");
        SpokeLink spoke = dial(
                Issuer.STUDY.of(A),
                at(hub),
                Optional.of(Proxy.parse(proxy.address().toString())));
        eventually(() -> proxy.callers() > 3);
        assertThat(atSpokes)
                .containsExactly(new Notice.Waiting(
                        "the proxy " + proxy.address() + " answered 502 Bad Gateway for " + at(hub), false));
        proxy.recover();
        assertJoined(hub, A, spoke);
        assertTalk(hub, A, spoke);
    }

    @Test
    void aProxyThatIsDownIsNamed() {
        MockProxy proxy = new MockProxy();
        proxy.close();
        dial(
                Issuer.STUDY.of(A),
                Address.parse("study.invalid:443"),
                Optional.of(Proxy.parse(proxy.address().toString())));
        awaitNotice(atSpokes, "nothing is listening at the proxy " + proxy.address());
    }

    @Test
    void aTransferThatIsCutHalfWayIsNeitherDeliveredNorSentAgain() throws Exception {
        CoordinatorLink hub = hub();
        Relay line = relayTo(hub);
        SpokeLink spoke = join(hub, A, line.address());
        line.cutAfter(3 * MIB);
        spoke.send(HUB, mebibytes(1, 6));
        assertThat(next(hub)).isEqualTo(new Link.Left(A));
        assertThat(hub.spool.bytesHeld()).isZero();
        assertThat(next(hub)).isEqualTo(new Link.Joined(A));
        // The site has not yet learnt that the connection is a new one.
        spoke.send(HUB, packet(1, 5));
        assertThat(next(spoke)).isEqualTo(new Link.Left(HUB));
        assertThat(next(spoke)).isEqualTo(new Link.Joined(HUB));
        assertTalk(hub, A, spoke);
    }

    @Test
    void aSiteThatComputesForLongIsKeptAndADeadLineIsNoticed() throws Exception {
        limits = IMPATIENT;
        CoordinatorLink hub = hub();
        Relay line = relayTo(hub);
        SpokeLink spoke = join(hub, A, line.address());
        assertThat(hub.receive(IMPATIENT.silence().toMillis() * 3 / 2)).isEmpty();
        assertTalk(hub, A, spoke);

        line.freeze(true);
        assertThat(next(hub)).isEqualTo(new Link.Left(A));
        assertThat(next(spoke)).isEqualTo(new Link.Left(HUB));
        awaitNotice(atHub, "nothing was heard for 2 s");
        awaitNotice(atSpokes, "did not answer in 2 s");
        line.freeze(false);
        assertJoined(hub, A, spoke);
        assertTalk(hub, A, spoke);
    }

    @Test
    void closingGivesUpOnAPeerThatNeverReads() throws Exception {
        limits = IMPATIENT;
        CoordinatorLink hub = hub();
        Pipe deaf = admittedCall(hub, A);
        NetworkLink.start("heartbeats", () -> {
            try {
                while (true) {
                    Wire.writeHeartbeat(deaf);
                    Thread.sleep(100);
                }
            } catch (IOException | InterruptedException _) {
                // The call is over.
            }
        });
        hub.send(A, mebibytes(1, 12));
        hub.close();
        awaitNotice(atHub, "Disconnected[peer=a, why=the link was closed]");
    }

    @Test
    void aSecondConnectionReplacesTheFirst() throws Exception {
        CoordinatorLink hub = hub();
        Pipe first = admittedCall(hub, A);
        SpokeLink second = dial(A, at(hub));
        assertThat(next(hub)).isEqualTo(new Link.Left(A));
        assertJoined(hub, A, second);
        assertTalk(hub, A, second);
        assertThatThrownBy(first.in::readAllBytes).hasMessageContaining("another connection was made as a");
    }

    @Test
    void aStudyWhoseLinesAreCutAtRandomCountsEachSiteOnce() {
        Relay line = opened(new Relay());
        Random random = new Random(3);
        AtomicInteger cuts = new AtomicInteger();
        Trial trial = new Trial(
                ConformanceOverGrpcTest.PLAIN,
                4,
                3,
                true,
                new Workload(Collections.nCopies(12, 20_000), Workload.RANDOM));
        // The last sums are left in peace, because a site that misses the goodbye lingers for half a minute.
        trial.tap(HUB, (_, packet) -> {
            if (cuts.get() < 20 && random.nextInt(12) == 0) {
                cuts.incrementAndGet();
                if (random.nextBoolean()) {
                    line.cut();
                } else {
                    line.cutAfter(random.nextInt(50_000));
                }
            }
            return packet;
        });
        trial.on(
                new Loopback(folder, QUICK, Optional.of(line)),
                new Patience(PATIENCE, PATIENCE, Duration.ofMillis(20), 1000));
        List<PartyId> sites = Subject.sites(4);
        assertThat(trial.agreedResult()).hasSize(12).containsOnly(PartyId.names(sites));
        assertThat(trial.results).containsKeys(sites.toArray(PartyId[]::new));
        assertThat(line.callers()).isGreaterThan(20);
    }
}
