package org.veilsum.app.status;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.veilsum.app.link.Address;
import org.veilsum.protocol.PartyId;

class StatusServerTest {
    private final Monitor monitor = new Monitor(
            new Status.Subject(PartyId.COORDINATOR, "a \"quoted\"\nname", "hash", "functional"),
            List.of(PartyId.site("north")),
            Optional.empty());

    private String get(String path, String host) throws IOException {
        try (StatusServer server = new StatusServer(Address.parse("127.0.0.1:0"), monitor::status);
                Socket socket = new Socket(
                        InetAddress.ofLiteral("127.0.0.1"),
                        URI.create(server.url()).getPort())) {
            String request = "GET " + path + " HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(StandardCharsets.UTF_8));
            return new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    @Test
    void loopbackPagesAreOnlyForLoopbackNames() throws IOException {
        assertThat(get("/health", "localhost:9")).startsWith("HTTP/1.1 200");
        assertThat(get("/health", "localhost.example.org")).startsWith("HTTP/1.1 403");
        assertThat(get("/other", "127.0.0.1")).startsWith("HTTP/1.1 404").contains("/metrics");
    }

    @Test
    void studyNameStaysTextInTheMetrics() throws IOException {
        assertThat(get("/metrics", "localhost")).contains("study=\"a \\\"quoted\\\"\\nname\"");
    }
}
