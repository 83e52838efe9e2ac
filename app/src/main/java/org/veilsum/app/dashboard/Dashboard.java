package org.veilsum.app.dashboard;

import java.time.Instant;
import java.util.function.Supplier;
import org.veilsum.app.status.Status;
import org.veilsum.app.status.StatusServer;
import org.veilsum.study.report.page.Page;

/** Puts the dashboard on a status server. Nothing of it is loaded until a browser asks. */
public final class Dashboard {
    /** Style and script are files of their own because the server's content security policy allows none inline. */
    private static final String HEAD = """
            <link rel="icon" href="data:,">
            <link rel="stylesheet" href="page.css">
            <script src="live.js" defer></script>""";

    private Dashboard() {}

    public static void serve(StatusServer server, Supplier<Status> status) {
        server.serve(
                "/",
                () -> ok(
                        "text/html",
                        new StatusPage(status.get(), Instant.now()).page().html(HEAD)));
        server.serve("/page.css", () -> ok("text/css", Page.STYLE));
        server.serve("/live.js", () -> ok("text/javascript", Page.resource(Dashboard.class, "live.js")));
    }

    private static StatusServer.Page ok(String type, String text) {
        return new StatusServer.Page(200, type, text);
    }
}
