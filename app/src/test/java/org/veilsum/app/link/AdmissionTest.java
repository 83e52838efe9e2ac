package org.veilsum.app.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.grpc.netty.shaded.io.grpc.netty.GrpcSslContexts;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContextBuilder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.veilsum.learning.BadInput;
import org.veilsum.protocol.PartyId;
import org.veilsum.protocol.channel.Link;

class AdmissionTest extends Rig {
    private static final Duration DAY = Duration.ofDays(1);

    private static SslContextBuilder trustingTheStudy() {
        return GrpcSslContexts.forClient().trustManager(Issuer.STUDY.root());
    }

    private static SslContextBuilder as(Credentials own) {
        return trustingTheStudy().keyManager(own.key(), own.chain());
    }

    private void shakeHands(CoordinatorLink hub, SslContextBuilder tls) throws IOException {
        Pipe pipe = call(hub, tls.build());
        Wire.writeHello(pipe, greeting);
        Wire.readHello(pipe);
    }

    private void assertRefused(CoordinatorLink hub, String words) throws Exception {
        assertThat(awaitNotice(atSpokes, words))
                .isInstanceOfSatisfying(
                        Notice.Waiting.class,
                        waiting -> assertThat(waiting.refused()).isTrue());
        assertThat(hub.receive(0)).isEmpty();
    }

    @Test
    void onlyTls13WithACertificateGetsIn() throws Exception {
        CoordinatorLink hub = hub();
        Credentials own = Issuer.STUDY.of(A);
        shakeHands(hub, as(own).protocols("TLSv1.3"));
        assertThatThrownBy(() -> shakeHands(hub, as(own).protocols("TLSv1.2"))).isInstanceOf(IOException.class);
        assertThatThrownBy(() -> shakeHands(hub, trustingTheStudy())).isInstanceOf(IOException.class);
        try (Socket clear = new Socket(InetAddress.ofLiteral("127.0.0.1"), hub.port())) {
            clear.getOutputStream().write("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n".getBytes(StandardCharsets.US_ASCII));
            assertThat(clear.getInputStream().readAllBytes())
                    .as("at most an alert")
                    .hasSizeLessThan(8);
        }
        assertTalk(hub, B, join(hub, B, at(hub)));
    }

    @Test
    void aForeignCertificateIsTurnedAway() throws Exception {
        CoordinatorLink hub = hub();
        assertThatThrownBy(() -> shakeHands(hub, as(Issuer.FOREIGN.of(A)))).isInstanceOf(IOException.class);
        Notice notice = awaitNotice(
                atHub, "its certificate was not issued by this study's authority, but in the name of CN=another");
        assertThat(((Notice.TurnedAway) notice).strangerKind())
                .contains("its certificate was not issued by this study's authority");
        assertThat(hub.receive(0)).isEmpty();
    }

    @Test
    void aSiteRefusesAForeignCoordinator() throws Exception {
        CoordinatorLink hub = hub(Issuer.FOREIGN.of(HUB), 0);
        dial(A, at(hub));
        assertRefused(hub, "the certificate of " + at(hub) + " was not issued by this study's authority");
    }

    @Test
    void aSitesCertificateCannotPassForTheCoordinators() throws Exception {
        CoordinatorLink hub = hub(Issuer.STUDY.issue(B, DAY, null, "127.0.0.1"), 0);
        dial(A, at(hub));
        assertRefused(hub, "is not a coordinator's");
    }

    @Test
    void theCoordinatorsCertificateCannotPassForASites() throws Exception {
        CoordinatorLink hub = hub();
        dial(HUB, at(hub));
        awaitNotice(atHub, "its certificate is not one for a site");
        assertRefused(hub, "the coordinator does not accept this party's certificate");
    }

    @Test
    void aNameThatTheCertificateLacksIsExplained() throws Exception {
        CoordinatorLink hub = hub(Issuer.STUDY.coordinator("study.example.org"), 0);
        dial(A, at(hub));
        assertRefused(hub, "is for study.example.org, not for 127.0.0.1; connect by a name that it lists");
    }

    @Test
    void aPublicNameWorksThroughAProxyThatAsksForALogin() throws Exception {
        CoordinatorLink hub = hub(Issuer.STUDY.coordinator("study.invalid"), 0);
        MockProxy proxy = opened(new MockProxy());
        proxy.leadTo(hub.port());
        proxy.requireLogin("it", "p@ss:word");
        Address name = Address.parse("study.invalid:443");
        dial(Issuer.STUDY.of(A), name, Optional.of(Proxy.parse("http://it:guess@" + proxy.address())));
        assertRefused(hub, "answered 407 Proxy Authentication Required; check its user name and password");
        SpokeLink spoke =
                dial(Issuer.STUDY.of(B), name, Optional.of(Proxy.parse("http://it:p%40ss:word@" + proxy.address())));
        assertJoined(hub, B, spoke);
        assertTalk(hub, B, spoke);
        assertThat(proxy.requests).containsOnly("CONNECT study.invalid:443 HTTP/1.1");
        assertThat(atSpokes.toString()).doesNotContain("guess");
    }

    @Test
    void anIpv6AddressServesAsTheName() throws Exception {
        CoordinatorLink hub = hub(Issuer.STUDY.coordinator("::1"), 0);
        MockProxy proxy = opened(new MockProxy());
        proxy.leadTo(hub.port());
        Optional<Proxy> via = Optional.of(Proxy.parse(proxy.address().toString()));
        assertJoined(hub, A, dial(Issuer.STUDY.of(A), Address.parse("[::1]:7443"), via));
    }

    @Test
    void aRevokedSiteIsCutOffAndToldWhyUntilItIsAdmittedAgain() throws Exception {
        Set<PartyId> revoked = ConcurrentHashMap.newKeySet();
        gate = (certificate, said) -> {
            PartyId party = Issuer.STUDY.gate().admit(certificate, said);
            if (revoked.contains(party)) {
                throw new Refusal(party + " was revoked\n\033[2J");
            }
            return party;
        };
        CoordinatorLink hub = hub();
        SpokeLink a = join(hub, A, at(hub));
        SpokeLink b = join(hub, B, at(hub));
        revoked.add(A);
        assertThat(next(hub)).isEqualTo(new Link.Left(A));
        assertThat(next(a)).isEqualTo(new Link.Left(HUB));
        String why = "the coordinator refused this party: a was revoked  [2J";
        assertRefused(hub, "Waiting[why=" + why);
        assertThat(atSpokes).contains(new Notice.Disconnected(HUB, why));
        assertTalk(hub, B, b);
        revoked.clear();
        assertJoined(hub, A, a);
    }

    @Test
    void aCertificateThatExpiresEndsItsConnection() throws Exception {
        CoordinatorLink hub = hub();
        join(hub, B, at(hub));
        dial(Issuer.STUDY.spoke(A, Duration.ofSeconds(3)), at(hub), Optional.empty());
        awaitNotice(atHub, "expired at");
        eventually(
                () -> !hub.traffic().getOrDefault(A, new Traffic(false, 0, 0)).connected());
        assertThatThrownBy(() -> Issuer.STUDY.spoke(A, DAY.negated()))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("own certificate expired at");
    }

    @Test
    void aSiteMayRefuseTheGreetingAndTheCoordinatorLearnsWhy() throws Exception {
        greeting = new byte[] {1, 2};
        CoordinatorLink hub = hub();
        greeting = new byte[] {3};
        gate = (_, said) -> {
            throw new Refusal("it runs the study " + Arrays.toString(said));
        };
        dial(A, at(hub));
        assertRefused(hub, "it runs the study [1, 2]");
        assertThat(awaitNotice(atHub, "[1, 2]"))
                .isEqualTo(new Notice.TurnedAway(
                        "a at 127.0.0.1", "it refused this coordinator: it runs the study [1, 2]", Optional.empty()));
    }

    @Test
    void aPartyIsWhoItsCertificateSaysWhateverItClaims() throws Exception {
        CoordinatorLink hub = hub();
        greeting = "b".getBytes(StandardCharsets.UTF_8);
        join(hub, A, at(hub)).send(HUB, packet(1, 1));
        assertArrives(hub, A, packet(1, 1));
    }

    @Test
    void anotherWireVersionIsNamed() throws Exception {
        Pipe pipe = call(hub(), A);
        pipe.out.write(Wire.HELLO);
        pipe.out.writeInt(Wire.VERSION + 1);
        pipe.out.flush();
        assertThatThrownBy(pipe.in::read).hasMessageContaining("speaks version 2 of the wire format");
    }
}
