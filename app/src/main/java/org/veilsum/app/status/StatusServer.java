package org.veilsum.app.status;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.veilsum.app.link.Address;
import org.veilsum.learning.BadInput;

/** Serves a party's status over plain HTTP. It has no login, and nothing can be changed through it. */
public final class StatusServer implements AutoCloseable {
    private static final Pattern LOOPBACK = Pattern.compile("(?i)(localhost|127(\\.\\d+){3}|\\[::1])(:\\d+)?");
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self';"
            + " img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

    /** A status code, a media type and UTF-8 text. */
    public record Page(int code, String type, String text) {}

    private final HttpServer server;
    private final Address address;
    private final Map<String, Supplier<Page>> pages = new ConcurrentHashMap<>();

    public StatusServer(Address bind, Supplier<Status> status) throws IOException {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getByName(bind.host()), bind.port()), 0);
        } catch (IOException e) {
            throw new BadInput("the status cannot be served at " + bind + ": " + e.getMessage(), e);
        }
        address = new Address(bind.host(), server.getAddress().getPort());
        serve(
                "/status",
                () -> new Page(200, "application/json", status.get().json().toPrettyString() + "\n"));
        serve("/metrics", () -> new Page(200, Metrics.TYPE, Metrics.of(status.get())));
        serve("/health", () -> {
            Status now = status.get();
            return new Page(now.isHealthy() ? 200 : 503, "text/plain", now.state() + ": " + now.detail() + "\n");
        });
        server.createContext("/", this::answer);
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        server.start();
    }

    public void serve(String path, Supplier<Page> page) {
        pages.put(path, page);
    }

    public String url() {
        return "http://" + address;
    }

    public static boolean isLoopback(Address address) {
        return LOOPBACK.matcher(address.toString()).matches();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            Page page = page(exchange);
            byte[] body = page.text().getBytes(StandardCharsets.UTF_8);
            exchange.getResponseHeaders().set("Content-Type", page.type() + "; charset=utf-8");
            exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
            exchange.getResponseHeaders().set("Cache-Control", "no-store");
            exchange.getResponseHeaders().set("Content-Security-Policy", POLICY);
            boolean headOnly = exchange.getRequestMethod().equals("HEAD");
            exchange.sendResponseHeaders(page.code(), headOnly ? -1 : body.length);
            if (!headOnly) {
                exchange.getResponseBody().write(body);
            }
        }
    }

    private Page page(HttpExchange request) {
        // A web page elsewhere could otherwise read this one, through a name of its own that resolves to loopback.
        if (server.getAddress().getAddress().isLoopbackAddress()
                && !LOOPBACK.matcher(String.valueOf(request.getRequestHeaders().getFirst("Host")))
                        .matches()) {
            return new Page(403, "text/plain", "Ask for this page as localhost.\n");
        }
        Supplier<Page> page = pages.get(request.getRequestURI().getPath());
        return page == null
                ? new Page(
                        404, "text/plain", "The pages are " + String.join(", ", new TreeSet<>(pages.keySet())) + ".\n")
                : page.get();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
